"""Works out what a migration has left to the server, since only today's code defines it."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from app.db.database import Database
from app.db.tables import players
from app.play.awarding import PLAYERS_AT_ONCE, recount_wins, uncounted_winners


async def count_earlier_wins(database: Database) -> None:
    ids = await database.read(uncounted_winners)
    for start in range(0, len(ids), PLAYERS_AT_ONCE):
        await database.write(_recount, ids[start : start + PLAYERS_AT_ONCE])


def _recount(connection: Connection, ids: Sequence[int]) -> None:
    still_there = select(players.c.id).where(players.c.id.in_(ids)).order_by(players.c.id)
    recount_wins(connection, connection.scalars(still_there.with_for_update(key_share=True)).all())
