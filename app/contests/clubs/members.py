"""Joining a club, and leaving it."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from app import clock
from app.contests.clubs.club import (
    Member,
    StoredClub,
    clubs_where,
    has_member,
    member_by_id,
    member_in,
    members_of,
)
from app.contests.clubs.rounds import hold, hold_as_organiser, hold_clubs
from app.db.tables import club_members, club_results, club_tries, clubs, device_players
from app.errors import Conflict, Forbidden, Refusal
from app.messages import _, ngettext
from app.play.audiences import admit, dismiss
from app.players.codes import plain_code
from app.players.identity import has_account, lock_player
from app.players.names import clean_name, name_key

MOST_MEMBERS = 50
MOST_CLUBS = 10


class NoSuchInvitation(Refusal):
    status = 404

    def __init__(self) -> None:
        super().__init__(
            "wrong_code",
            _("That invitation is wrong, or was replaced. Ask the organiser for a new one."),
        )


def inviting_club(connection: Connection, code: str) -> StoredClub:
    for club in clubs_where(connection, clubs.c.code == plain_code(code)):
        return club
    raise NoSuchInvitation


def check_club_count(connection: Connection, player_id: int) -> None:
    count = select(func.count()).select_from(clubs).where(has_member(player_id))
    if connection.scalars(count).one() >= MOST_CLUBS:
        raise Conflict(
            "too_many_clubs",
            ngettext(
                "A player can be in {count} club. Leave one of yours first.",
                "A player can be in {count} clubs. Leave one of yours first.",
                MOST_CLUBS,
            ),
        )


def check_join(connection: Connection, club: StoredClub, typed_nickname: str) -> str:
    """Gives the nickname as it will be stored."""
    if club.closed:
        raise Forbidden(
            "club_closed", _("This club takes no new members. Its organiser can open it.")
        )
    nickname = clean_name(typed_nickname)
    check_newcomers(members_of(connection, club.id), [nickname])
    return nickname


def check_newcomers(members: Sequence[Member], nicknames: Sequence[str]) -> None:
    if len(members) + len(nicknames) > MOST_MEMBERS:
        raise Conflict(
            "club_full",
            ngettext(
                "A club has at most {count} member, and this one has {members}.",
                "A club has at most {count} members, and this one has {members}.",
                MOST_MEMBERS,
                members=len(members),
            ),
        )
    taken = {name_key(member.nickname) for member in members}
    for nickname in nicknames:
        if name_key(nickname) in taken:
            raise Conflict(
                "nickname_taken",
                _("The club already has a “{nickname}”. Add an initial, say.", nickname=nickname),
            )


def join(connection: Connection, player_id: int, code: str, typed_nickname: str) -> str:
    """Gives the club's id. For a member it changes nothing."""
    for club in hold_clubs(connection, clubs.c.code == plain_code(code)):
        if not member_in(connection, club.id, player_id):
            enrol(connection, club, player_id, check_join(connection, club, typed_nickname))
        return club.id
    raise NoSuchInvitation


def enrol(connection: Connection, club: StoredClub, player_id: int, nickname: str) -> int:
    """One who comes back is the member that they were, with the tries that they have had."""
    lock_player(connection, player_id)
    admit(connection, club.audience, player_id, nickname=nickname)
    who = {"club_id": club.id, "player_id": player_id}
    values = {"nickname": nickname, "joined_at": clock.now(), "left_at": None}
    former = select(club_members.c.id).filter_by(**who).order_by(club_members.c.left_at.desc())
    member_id: int | None = connection.scalar(former)
    if member_id is None:
        new = insert(club_members).returning(club_members.c.id)
        return int(connection.scalars(new, who | values).one())
    connection.execute(update(club_members).filter_by(id=member_id).values(values))
    return member_id


def rename_member(
    connection: Connection, club_id: str, player_id: int | None, member_id: int, typed: str
) -> None:
    club = hold_as_organiser(connection, club_id, player_id)
    member, nickname = member_by_id(connection, club.id, member_id), clean_name(typed)
    check_newcomers([one for one in members_of(connection, club.id) if one != member], [nickname])
    connection.execute(update(club_members).filter_by(id=member.id).values(nickname=nickname))
    admit(connection, club.audience, member.player_id, nickname=nickname)


def remove_member(
    connection: Connection, club_id: str, player_id: int | None, member_id: int
) -> None:
    """The organiser removes anybody else, and a member themselves."""
    held = hold(connection, club_id, player_id)
    if member_id != held.member.id:
        held.require_organiser()
    elif held.is_organiser:
        raise Conflict("is_organiser", _("Hand the club over before you leave it, or delete it."))
    elif held.member.card_hash and not has_account(connection, held.member.player_id):
        # It would end their card, and on a shared device anybody could do it to them.
        raise Forbidden("has_card", _("You have a card, so only the organiser can remove you."))
    retire(connection, held.club, member_by_id(connection, club_id, member_id))


def retire(connection: Connection, club: StoredClub, member: Member) -> None:
    """Their row stays only if a round needs it."""
    dismiss(connection, club.audience, member.player_id)
    if member.card_hash:
        connection.execute(delete(device_players).filter_by(player_id=member.player_id))
    row = club_members.c.id == member.id
    connection.execute(update(club_members).where(row).values(left_at=clock.now(), card_hash=None))
    unused = (
        ~exists().where(table.c.member_id == member.id) for table in (club_tries, club_results)
    )
    connection.execute(delete(club_members).where(row, *unused))
