"""Opening a club, changing it and deleting it."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, insert, select, update

from app import clock
from app.contests.clubs.club import StoredClub, games_column, member_by_id, members_of
from app.contests.clubs.members import enrol, retire
from app.contests.clubs.rounds import (
    contest_of,
    hold_as_organiser,
    open_round,
    open_round_of,
    plan_deals,
)
from app.db.tables import clubs
from app.errors import Conflict
from app.ids import new_id
from app.levels import Level
from app.messages import _
from app.play.contests import end_contest
from app.players.codes import new_code
from app.players.identity import Player, has_account, lock_player
from app.players.names import clean_name
from app.rules.game import Game

LONGEST_CLUB_NAME = 60
USUAL_DEALS, MOST_DEALS = 5, 7
_CODE_LENGTH = 12


def open_club(
    connection: Connection,
    organiser: Player,
    name: str,
    variants: Sequence[Game],
    level: Level | None,
    deals: int,
) -> str:
    club = StoredClub(
        id=new_id(),
        name=clean_name(name, LONGEST_CLUB_NAME),
        code=new_code(_CODE_LENGTH),
        organiser_id=organiser.id,
        games=games_column(variants),
        level=level,
        deals=deals,
        closed=False,
    )
    lock_player(connection, organiser.id)
    connection.execute(insert(clubs), club._asdict())
    enrol(connection, club, organiser.id, organiser.name)
    open_round(connection, club, 1)
    return club.id


def change_club(
    connection: Connection, club_id: str, player_id: int | None, columns: Mapping[str, object]
) -> None:
    """A new choice of deals holds at once, for those that nobody has begun."""
    hold_as_organiser(connection, club_id, player_id)
    if columns:
        change = update(clubs).filter_by(id=club_id).values(dict(columns))
        row = connection.execute(change.returning(*clubs.c[StoredClub._fields])).one()
        if columns.keys() & {"games", "level", "deals"}:
            plan_deals(connection, StoredClub(*row))


def replace_invitation(connection: Connection, club_id: str, player_id: int | None) -> None:
    change_club(connection, club_id, player_id, {"code": new_code(_CODE_LENGTH)})


def hand_over(connection: Connection, club_id: str, player_id: int | None, member_id: int) -> None:
    hold_as_organiser(connection, club_id, player_id)
    heir = member_by_id(connection, club_id, member_id)
    if not has_account(connection, heir.player_id):
        raise Conflict(
            "no_account",
            _("An organiser needs an account, and {name} is a guest.", name=heir.nickname),
        )
    connection.execute(update(clubs).filter_by(id=club_id).values(organiser_id=heir.player_id))


def delete_club(connection: Connection, club_id: str, player_id: int | None) -> None:
    disband(connection, hold_as_organiser(connection, club_id, player_id))


def disband(connection: Connection, club: StoredClub) -> None:
    """Its members keep their games. Open ones end as they stand."""
    end_contest(connection, contest_of(club, open_round_of(connection, club.id)).id, clock.now())
    for member in members_of(connection, club.id):
        retire(connection, club, member)
    connection.execute(delete(clubs).filter_by(id=club.id))


def names_of_clubs_run_by(connection: Connection, player_id: int) -> list[str]:
    return list(connection.scalars(select(clubs.c.name).filter_by(organiser_id=player_id)))
