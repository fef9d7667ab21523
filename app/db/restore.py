"""Puts a backup in the place of a SQLite database, and keeps what it replaces."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from app.db.backup import has_our_tables, partial_copy
from app.db.engine import connect_sqlite
from app.db.migrate import refuse_newer
from app.db.wal import has_foreign_wal, wal_of
from app.errors import CannotRun

_DAMAGED = ("SQLITE_NOTADB", "SQLITE_CORRUPT")


def restore_backup(backup: Path, database: Path) -> Path | None:
    """Gives the new name of the database that was there, if one was."""
    with suppress(OSError):
        database.parent.mkdir(parents=True, exist_ok=True)
    with partial_copy(backup.resolve(), database) as copy:
        _check(copy, backup)
        if database.exists() and sys.platform != "win32":
            # Or a server could not open what root has restored for it.
            with suppress(PermissionError):
                os.chown(copy, database.stat().st_uid, database.stat().st_gid)
        kept = _set_aside(database)
        copy.replace(database)
    return kept if kept.exists() else None


def _check(copy: Path, backup: Path) -> None:
    with closing(connect_sqlite(copy, "ro")) as connection:
        if not has_our_tables(connection):
            raise CannotRun(f"{backup} is not a backup of Patience. Nothing was changed.")
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise CannotRun(f"{backup} is damaged. Nothing was changed.")
        refuse_newer(connection)


def _set_aside(database: Path) -> Path:
    names = (database.with_name(f"{database.name}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not (name.exists() or wal_of(name).exists()))
    # The look for a server opens the database, which must not take in another's log.
    if is_foreign := has_foreign_wal(database):
        wal_of(database).rename(wal_of(kept))
    try:
        _refuse_while_in_use(database)
    except BaseException:
        if is_foreign:
            wal_of(kept).rename(wal_of(database))
        raise
    for ending in ("", "-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").rename(f"{kept}{ending}")
    return kept


def _refuse_while_in_use(database: Path) -> None:
    """A server has a shared lock on the file for as long as it runs."""
    if not database.exists():
        return
    try:
        with closing(connect_sqlite(database, "rw")) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise CannotRun(
                f"{database} is in use. Stop the server first. Nothing was changed."
            ) from None
        if not error.sqlite_errorname.startswith(_DAMAGED):
            raise
