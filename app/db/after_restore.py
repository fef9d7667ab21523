"""A restored database has secret seeds that may have been published since it was copied."""

import logging
from contextlib import closing

from sqlalchemy import URL, Connection, Text, delete, exists, func, literal_column, select, update

from app import clock
from app.db.engine import connect_sqlite, make_engine, sqlite_file
from app.db.tables import (
    club_deals,
    club_tries,
    contests,
    games,
    installation,
    racers,
    races,
    winnable_deals,
)
from app.db.wal import is_unserved_copy
from app.rules.history import Status

logger = logging.getLogger(__name__)


def take_over_if_restored(url: URL) -> None:
    """However the copy got here. It stays known as one until this has been committed."""
    file = sqlite_file(url)
    if file and not is_unserved_copy(file):
        return
    engine = make_engine(url, "migrate")
    try:
        with engine.begin() as connection:
            is_restored = bool(file) or _notice_restored_dump(connection)
            unranked = _distrust_secrets(connection) if is_restored else 0
    finally:
        engine.dispose()
    if file:
        with closing(connect_sqlite(file, "rw")) as bare:
            bare.execute("PRAGMA journal_mode=WAL")
    if unranked:
        logger.info("The database is a restored copy. Open games that go on unranked: %d", unranked)


def _distrust_secrets(connection: Connection) -> int:
    """Gives the number of open games that go on unranked."""
    connection.execute(delete(winnable_deals))
    connection.execute(update(races).filter_by(starts_at=None).values(seed=None))
    begun = exists().where(club_tries.c.deal_id == club_deals.c.id)
    connection.execute(update(club_deals).where(~begun).values(seed=None))
    # A contest that stops no games cannot have ended early, so its deal is still unpublished.
    still_secret = (~contests.c.stops_play, contests.c.secret_until > clock.now())
    may_be_known = ~exists().where(contests.c.id == games.c.contest_id, *still_secret)
    is_open = games.c.status == Status.PLAYING.value
    # A race's winner may be playing on. That result is counted, and no move can change it.
    is_placed = exists().where(racers.c.game_number == games.c.number, racers.c.place.is_not(None))
    unrank = update(games).where(games.c.ranked, is_open, may_be_known, ~is_placed)
    return connection.execute(unrank.values(ranked=False)).rowcount


def _notice_restored_dump(connection: Connection) -> bool:
    """True once, for PostgreSQL: a row's `xmin` is its writer, and a dump does not hold that."""
    marked, writer = connection.execute(
        select(installation.c.written_by, literal_column("xmin::text", Text)).with_for_update()
    ).one()
    if marked != writer:
        # `xmin` has only the low 32 bits of a transaction's number.
        this_one = connection.scalars(select(func.txid_current())).one() % 2**32
        connection.execute(update(installation).values(written_by=str(this_one)))
    return marked not in (None, writer)
