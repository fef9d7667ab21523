"""Members whom the organiser makes, each with a code on a printed card that signs them in.

Only its hash is stored, so a card can be replaced but never printed again. It works until its
player sets a password.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Select, exists, select, update

from app.contests.clubs.club import Member, member_by_id, members_of
from app.contests.clubs.members import check_newcomers, enrol
from app.contests.clubs.rounds import hold_as_organiser
from app.db.tables import club_members, players
from app.errors import Conflict, Forbidden, Refusal
from app.messages import _
from app.players.codes import code_hash, new_code
from app.players.devices import sign_out_all
from app.players.identity import has_account, lock_player, new_guest
from app.players.names import name_key

_CODE_LENGTH = 16


class Issued(NamedTuple):
    member_id: int
    name: str
    code: str


def make_members(
    connection: Connection, club_id: str, player_id: int | None, nicknames: Sequence[str]
) -> list[Issued]:
    club = hold_as_organiser(connection, club_id, player_id)
    check_newcomers(members_of(connection, club.id), nicknames)
    return [
        _issue(connection, enrol(connection, club, new_guest(connection), nickname), nickname)
        for nickname in nicknames
    ]


def replace_cards(
    connection: Connection, club_id: str, player_id: int | None, member_id: int | None
) -> list[Issued]:
    """One member's, or all that there are. Whoever found an old card is signed out with it."""
    club = hold_as_organiser(connection, club_id, player_id)
    chosen = (
        [member_by_id(connection, club.id, member_id)]
        if member_id
        else members_of(connection, club.id)
    )
    holders = [member for member in chosen if _holds_a_card(connection, member)]
    if not holders:
        raise Conflict(
            "no_card",
            _("Only a member whom the organiser made has a card, until they set a password."),
        )
    for member in holders:
        sign_out_all(connection, member.player_id)
    holders.sort(key=lambda member: name_key(member.nickname))
    return [_issue(connection, member.id, member.nickname) for member in holders]


def card_holder(connection: Connection, typed_code: str) -> tuple[int, str]:
    """The player and their club. Held, so that the card is not replaced from under its use."""
    query = _holders().where(club_members.c.card_hash == code_hash(typed_code))
    if row := connection.execute(query.with_for_update(key_share=True)).first():
        return row.player_id, row.club_id
    raise Refusal(
        "wrong_code",
        _(
            "That card is wrong, or no longer works. Ask the organiser for a new one. "
            "If you have set a password, sign in with that."
        ),
    )


def has_card(connection: Connection, player_id: int) -> bool:
    theirs = _holders().where(club_members.c.player_id == player_id)
    return bool(connection.scalar(select(exists(theirs))))


def check_own_card(connection: Connection, player_id: int, typed_code: str) -> None:
    """It stands for their password: on a shared device, anybody can be playing as them."""
    own = _holders().where(club_members.c.player_id == player_id)
    if not connection.execute(own.where(club_members.c.card_hash == code_hash(typed_code))).first():
        raise Forbidden(
            "wrong_card",
            _("That is not the code on your card. If it is lost, ask the organiser for a new one."),
        )


def _holders() -> Select[int, str]:
    query = select(club_members.c.player_id, club_members.c.club_id).join(players)
    return query.where(club_members.c.card_hash.is_not(None), players.c.password_hash.is_(None))


def _holds_a_card(connection: Connection, member: Member) -> bool:
    if member.card_hash is None:
        return False
    lock_player(connection, member.player_id)
    return not has_account(connection, member.player_id)


def _issue(connection: Connection, member_id: int, nickname: str) -> Issued:
    code = new_code(_CODE_LENGTH)
    row = update(club_members).filter_by(id=member_id)
    connection.execute(row.values(card_hash=code_hash(code)))
    return Issued(member_id, nickname, code)
