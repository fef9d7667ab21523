"""A club and its members, as they are stored."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from app.db.tables import club_members, clubs
from app.errors import Forbidden, NotFound
from app.ids import checked_id
from app.messages import _
from app.play.stored import variant_columns
from app.rules.game import Game
from app.rules.games import stored_game

IS_MEMBER: ColumnElement[bool] = club_members.c.left_at.is_(None)


class StoredClub(NamedTuple):
    id: str
    name: str
    # Of its invitation.
    code: str
    organiser_id: int
    games: str
    level: str | None
    deals: int
    closed: bool

    @property
    def variants(self) -> list[Game]:
        return [stored_game(each["game"], each["options"]) for each in json.loads(self.games)]

    @property
    def audience(self) -> str:
        """Names its members, as those who may see its games and races."""
        return f"club {self.id}"


class Member(NamedTuple):
    """One who has left keeps a row, for the sake of past rounds."""

    id: int
    club_id: str
    player_id: int
    nickname: str
    # Set for a member whom the organiser made.
    card_hash: str | None


class Membership(NamedTuple):
    club: StoredClub
    member: Member

    @property
    def is_organiser(self) -> bool:
        return self.member.player_id == self.club.organiser_id

    def require_organiser(self) -> None:
        if not self.is_organiser:
            raise Forbidden("not_organiser", _("Only the club’s organiser can do that."))


def games_column(variants: Sequence[Game]) -> str:
    return json.dumps([variant_columns(rules) for rules in dict.fromkeys(variants)])


def clubs_where(
    connection: Connection, *conditions: ColumnElement[bool], lock: bool = False
) -> list[StoredClub]:
    query = select(*clubs.c[StoredClub._fields]).where(*conditions).order_by(clubs.c.id)
    rows = connection.execute(query.with_for_update(key_share=True) if lock else query)
    return [StoredClub(*row) for row in rows]


def members_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Member]:
    """Present members, the longest-standing first."""
    query = select(*club_members.c[Member._fields]).where(IS_MEMBER, *conditions)
    rows = connection.execute(query.order_by(club_members.c.joined_at, club_members.c.id))
    return [Member(*row) for row in rows]


def members_of(connection: Connection, club_id: str) -> list[Member]:
    return members_where(connection, club_members.c.club_id == club_id)


def member_in(connection: Connection, club_id: str, player_id: int | None) -> Member | None:
    which = (club_members.c.club_id == club_id, club_members.c.player_id == player_id)
    return next(iter(members_where(connection, *which)), None)


def member_by_id(connection: Connection, club_id: str, member_id: int) -> Member:
    which = (club_members.c.club_id == club_id, club_members.c.id == member_id)
    for member in members_where(connection, *which):
        return member
    raise NotFound("member")


def membership(
    connection: Connection, club_id: str, player_id: int | None, lock: bool = False
) -> Membership:
    """To anybody else, the club does not exist."""
    found = clubs_where(connection, clubs.c.id == checked_id(club_id, "club"), lock=lock)
    if found and (member := member_in(connection, club_id, player_id)):
        return Membership(found[0], member)
    raise NotFound("club")


def has_member(player_id: int | None) -> ColumnElement[bool]:
    """A condition on clubs."""
    theirs = select(club_members.c.club_id).filter_by(player_id=player_id).where(IS_MEMBER)
    return clubs.c.id.in_(theirs)
