"""A consistent copy of a SQLite database that may be in use."""

import glob
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from app.db.engine import connect_sqlite
from app.db.wal import is_unserved_copy, refuse_foreign_wal
from app.errors import CannotRun

# In every release's schema.
_OUR_TABLES = {"alembic_version", "players", "games", "log"}
# Whoever read a backup would know deals that are yet to be played, and a restored one would bring
# back codes that have been used or withdrawn.
LEFT_OUT = {"winnable_deals", "site_codes", "pairings"}
# As `tempfile` ends a name.
_RANDOM_PART = "[a-z0-9_]" * 8


def back_up(source: Path, target: Path) -> None:
    """The target appears whole or not at all, and only its owner can read it."""
    target = target.resolve()
    with partial_copy(source, target) as copy:
        if target.exists() and not _may_be_replaced(target):
            raise CannotRun(
                f"{target} exists, and is not a backup of Patience. It was left untouched: "
                "move it, or name another file."
            )
        copy.replace(target)


@contextmanager
def partial_copy(source: Path, target: Path) -> Iterator[Path]:
    """A whole copy on the disk, for the caller to move to `target`."""
    try:
        if not source.is_file():
            raise CannotRun(f"There is no database at {source}.")
        if target.exists() and target.samefile(source):
            raise CannotRun(f"{target} is the database itself. Name another file.")
        refuse_foreign_wal(source)
        prefix = f"{target.name}.partial-"
        # What a run that was killed has left.
        for folder in target.parent.glob(glob.escape(prefix) + _RANDOM_PART):
            shutil.rmtree(folder, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=prefix) as name:
            copy = Path(name, target.name)
            _copy(source, copy)
            yield copy
    except OSError as error:
        raise CannotRun(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise CannotRun(f"Cannot copy {source} to {target}: {error}.") from error


def has_our_tables(connection: sqlite3.Connection) -> bool:
    return _tables_of(connection) >= _OUR_TABLES


def _tables_of(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def _copy(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    with (
        closing(connect_sqlite(source, "rw")) as live,
        closing(connect_sqlite(target, "rw")) as copy,
    ):
        live.backup(copy)
        # One file, whose header says that no write-ahead log belongs to it.
        copy.execute("PRAGMA journal_mode=DELETE")
        _leave_out_secrets(copy)
    with target.open("rb+") as written:
        os.fsync(written.fileno())


def _leave_out_secrets(copy: sqlite3.Connection) -> None:
    copy.execute("PRAGMA secure_delete=ON")
    for table in LEFT_OUT & _tables_of(copy):
        copy.execute(f"DELETE FROM {table}")


def _may_be_replaced(file: Path) -> bool:
    """An earlier backup, or an empty file. One that was served since holds newer games."""
    if not file.is_file():
        return False
    if file.stat().st_size == 0:
        return True
    if not is_unserved_copy(file):
        return False
    refuse_foreign_wal(file)
    try:
        with closing(connect_sqlite(file, "ro")) as connection:
            return has_our_tables(connection)
    except sqlite3.DatabaseError:
        return False
