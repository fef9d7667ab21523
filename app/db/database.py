"""Runs operations, each in a transaction of its own, off the event loop.

An operation is a plain function whose first argument is the connection.
"""

import asyncio
import logging
import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, exc, text

from app.db.engine import CONNECTIONS, error_code, make_engine, parse_url, sqlite_file
from app.errors import Unavailable

P = ParamSpec("P")
T = TypeVar("T")
CHANNEL = "patience"
_LONGEST_WAIT_SECONDS = 3
_SWITCH_SECONDS = 0.0005
# Read once: where the long reads of two databases overlap, each would restore the other's value.
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()
_DEADLOCK = "40P01"
_LONGEST_PAUSE_AFTER_DEADLOCK = 0.1
# SQLite says "I/O error" when it is a quota that is used up.
_NO_ROOM = ("53100", "SQLITE_FULL", "SQLITE_IOERR")
_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', topic) FROM unnest(CAST(:all AS text[])) AS topic")

logger = logging.getLogger(__name__)


def announce(connection: Connection, topic: str) -> None:
    """Tell those who follow this topic that it has changed, if and when the transaction commits."""
    connection.info["topics"].add(topic)


class DatabaseUnavailable(Unavailable):
    def __init__(self, cause: str) -> None:
        super().__init__("database_unavailable", "The server cannot reach its database just now.")
        self.cause = cause


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = sqlite_file(self.url)
        self.on_change: Callable[[set[str]], None] = lambda topics: None
        # When a write last found no room, by `time.monotonic`.
        self.last_full = -math.inf
        self._inode = self._present_inode()
        self._reader = make_engine(self.url, "read")
        self._writer = make_engine(self.url, "write")
        self._read_threads = ThreadPoolExecutor(CONNECTIONS, "read")
        self._long_read_thread = ThreadPoolExecutor(1, "long-read")
        # On SQLite a queue beats its busy wait, and a lone writer cannot race a checkpoint.
        self._write_threads = ThreadPoolExecutor(1 if self.file else CONNECTIONS, "write")

    async def read(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._read_in(self._read_threads, lambda c: operation(c, *args, **kwargs))

    async def read_at_length(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For reads that replay a log. They queue apart, so that no quick read waits for one."""

        def run(connection: Connection) -> T:
            with _easily_interrupted():
                return operation(connection, *args, **kwargs)

        return await self._read_in(self._long_read_thread, run)

    async def write(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The result comes only once the transaction is committed."""

        def run() -> tuple[T, set[str]]:
            with self.writing() as connection:
                return operation(connection, *args, **kwargs), connection.info["topics"]

        result, topics = await self._in_thread(self._write_threads, partial(_past_deadlocks, run))
        self.on_change(topics)
        return result

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction(self._reader) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._transaction(self._writer) as connection:
            topics = connection.info["topics"] = set()
            yield connection
            if topics and not self.file:
                connection.execute(_NOTIFY, {"all": list(topics)})

    def close(self) -> None:
        for threads in (self._read_threads, self._long_read_thread, self._write_threads):
            threads.shutdown(cancel_futures=True)
        self._reader.dispose()
        self._writer.dispose()

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[Connection]:
        # Open connections would go on writing to a deleted file, and all of that would be lost.
        if self._present_inode() != self._inode:
            raise DatabaseUnavailable(f"{self.file} was removed or replaced")
        try:
            with engine.begin() as connection:
                yield connection
        except exc.DBAPIError as error:
            is_outage = isinstance(error, exc.OperationalError | exc.InterfaceError)
            if not (is_outage or error.connection_invalidated):
                raise
            if error_code(error.orig).startswith(_NO_ROOM):
                self.last_full = time.monotonic()
            # Later lines of PostgreSQL's messages may quote a row.
            raise DatabaseUnavailable(str(error.orig).partition("\n")[0]) from error.orig

    def _present_inode(self) -> int | None:
        try:
            return self.file.stat().st_ino if self.file else None
        except OSError:
            return None

    async def _read_in(
        self, threads: ThreadPoolExecutor, operation: Callable[[Connection], T]
    ) -> T:
        def run() -> T:
            with self.reading() as connection:
                return operation(connection)

        return await self._in_thread(threads, run)

    async def _in_thread(self, threads: ThreadPoolExecutor, run: Callable[[], T]) -> T:
        queued = time.monotonic()

        def unless_too_late() -> T:
            if time.monotonic() - queued > _LONGEST_WAIT_SECONDS:
                raise DatabaseUnavailable("too much work is waiting")
            return run()

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, unless_too_late)
        except DatabaseUnavailable as error:
            logger.warning("Database unavailable: %s", error.cause)
            raise


def _past_deadlocks(run: Callable[[], T]) -> T:
    """PostgreSQL ends a deadlock by rolling one side back, which may then simply go again."""
    for _ in range(3):
        try:
            return run()
        except DatabaseUnavailable as error:
            if error_code(error.__cause__) != _DEADLOCK:
                raise
        # At once, it could take its first row back before the winner wakes, and deadlock again.
        time.sleep(random.uniform(0.1, 1) * _LONGEST_PAUSE_AFTER_DEADLOCK)
    return run()


@contextmanager
def _easily_interrupted() -> Iterator[None]:
    """After each system call a move waits for the interpreter: by default 5 ms, if it is busy."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(_USUAL_SWITCH_SECONDS)
