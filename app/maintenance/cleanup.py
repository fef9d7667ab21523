"""Clears away what nobody will miss."""

from collections.abc import Sequence

from sqlalchemy import Connection, Select, delete, exists, or_, select

from app import clock
from app.accounts.deletion import SHARED_WITH_OTHERS
from app.admin.log import clear_old_entries
from app.db.database import Database
from app.db.tables import (
    admin_log,
    audiences,
    games,
    lesson_ticks,
    offline_keys,
    pairings,
    players,
    puzzle_tries,
    racers,
    races,
    sign_outs,
)
from app.play.listing import TOUCHED
from app.standings.totals import clear_past_periods

IDLE_GUEST_KEPT = 7 * clock.DAY
LOBBY_KEPT = clock.DAY
# As long as a browser keeps a cookie.
SIGN_OUT_KEPT = 400 * clock.DAY
# Small bites, since moves wait behind each one.
_GUESTS_AT_ONCE = 200


async def clear_away(database: Database) -> None:
    await database.write(_clear_leftovers)
    # Looking is the slow part, and a read holds nobody up.
    idle = await database.read(lambda connection: connection.scalars(_idle_guests()).all())
    for start in range(0, len(idle), _GUESTS_AT_ONCE):
        await database.write(_clear_guests, idle[start : start + _GUESTS_AT_ONCE])


def _clear_guests(connection: Connection, ids: Sequence[int]) -> None:
    still_idle = _idle_guests().where(players.c.id.in_(ids)).correlate(None)
    connection.execute(delete(players).where(players.c.id.in_(still_idle)))


def _idle_guests() -> Select[int]:
    """Guests who, a week on, have never moved and have been dealt nothing lately."""
    long_ago = clock.now() - IDLE_GUEST_KEPT
    worth_keeping = or_(TOUCHED, games.c.created_at > long_ago, SHARED_WITH_OTHERS)
    return select(players.c.id).where(
        players.c.password_hash.is_(None),
        players.c.created_at < long_ago,
        ~exists().where(games.c.player_id == players.c.id, worth_keeping),
        ~exists().where(racers.c.player_id == players.c.id),
        ~exists().where(audiences.c.player_id == players.c.id),
        ~exists().where(puzzle_tries.c.player_id == players.c.id, puzzle_tries.c.moves != ""),
        # An administrator has looked after them, perhaps with a recovery code.
        ~exists().where(admin_log.c.player_id == players.c.id),
        ~exists().where(lesson_ticks.c.player_id == players.c.id),
        # Their games may be waiting in a browser.
        ~exists().where(offline_keys.c.player_id == players.c.id),
    )


def _clear_leftovers(connection: Connection) -> None:
    now = clock.now()
    connection.execute(delete(pairings).where(pairings.c.expires_at < now))
    connection.execute(delete(sign_outs).where(sign_outs.c.at < now - SIGN_OUT_KEPT))
    never_started = (races.c.finished_at.is_(None), races.c.starts_at.is_(None))
    connection.execute(delete(races).where(*never_started, races.c.created_at < now - LOBBY_KEPT))
    clear_past_periods(connection)
    clear_old_entries(connection)
