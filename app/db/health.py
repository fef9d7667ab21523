"""Whether the database can save a move. Only a write shows that."""

import asyncio
import time

from sqlalchemy import Connection, update

from app import clock
from app.db.database import Database, DatabaseUnavailable
from app.db.tables import health_check

# Anybody may ask, and all who ask within this time share one write.
_SECONDS_BETWEEN_WRITES = 0.2
# On a disk that is nearly full, our small write may fit where a move did not.
_SECONDS_FULL = 5


class HealthCheck:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._next: asyncio.Task[None] | None = None
        self._due = 0.0

    async def run(self) -> None:
        """Raises DatabaseUnavailable, as a move would."""
        if time.monotonic() < self._database.last_full + _SECONDS_FULL:
            raise DatabaseUnavailable("the disk is full")
        self._next = self._next or asyncio.create_task(self._write_when_due())
        await asyncio.shield(self._next)

    async def _write_when_due(self) -> None:
        await asyncio.sleep(self._due - time.monotonic())
        self._next, self._due = None, time.monotonic() + _SECONDS_BETWEEN_WRITES
        await self._database.write(_write)


def _write(connection: Connection) -> None:
    connection.execute(update(health_check).values(at=clock.now()))
