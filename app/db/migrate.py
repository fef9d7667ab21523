"""Brings a database up to this release, or refuses it untouched."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, exc, text

from app.db.after_restore import take_over_if_restored
from app.db.backup import back_up
from app.db.engine import connect_sqlite, error_code, make_engine, parse_url, shown, sqlite_file
from app.db.wal import refuse_foreign_wal
from app.errors import CannotRun
from app.resources import resource_folder

# Any number that all nodes agree on: they queue on it, and the first one migrates.
_MIGRATION_LOCK = 0x50415449
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_NOT_ALLOWED = "42501"

logger = logging.getLogger(__name__)


def migrate(database: str, folder: Path | None = None) -> None:
    """`folder` has the migrations of another release, whose tables our queries may not fit."""
    url = parse_url(database)
    config = _config(folder)
    known = _revisions(config)
    try:
        if file := sqlite_file(url):
            _prepare_file(file, known)
        _upgrade(url, config, known)
        if folder is None:
            take_over_if_restored(url)
    except (exc.DBAPIError, sqlite3.Error, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        if error_code(getattr(error, "orig", None)) == _NOT_ALLOWED:
            cause += ". The user must own the database: ALTER DATABASE name OWNER TO user"
        raise CannotRun(f"Cannot open the database {shown(url)}: {cause}") from error


def refuse_newer(connection: sqlite3.Connection) -> None:
    _refuse_unknown(_revision_of(connection), _revisions(_config()))


def _config(folder: Path | None = None) -> Config:
    config = Config()
    location = str(folder or resource_folder("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def _revisions(config: Config) -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]


def _prepare_file(file: Path, known: list[str]) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed, found = (
            ".".join(map(str, version)) for version in (_OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        raise CannotRun(
            f"Patience needs SQLite {needed} or newer, and this Python has {found}. "
            "Use a newer Python or system, or PostgreSQL."
        )
    refuse_foreign_wal(file)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
    with closing(connect_sqlite(file, "rw")) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return
        if "alembic_version" not in tables:
            raise CannotRun(f"{file} is some other program's database. It was left untouched.")
        revision = _revision_of(connection)
    _refuse_unknown(revision, known)
    if revision != known[0]:
        copy = file.with_name(f"{file.name}.before-{known[0]}")
        back_up(file, copy)
        logger.info("Saved a copy of the database as %s before upgrading it", copy)


def _revision_of(connection: sqlite3.Connection) -> str | None:
    newest = connection.execute("SELECT max(version_num) FROM alembic_version")
    revision: str | None = newest.fetchone()[0]
    return revision


def _refuse_unknown(revision: str | None, known: list[str]) -> None:
    if revision is not None and revision not in known:
        raise CannotRun(
            f"The database is from a newer release of Patience (schema {revision}; this release "
            f"knows up to {known[0]}). It was left untouched: upgrade Patience."
        )


def _upgrade(url: URL, config: Config, known: list[str]) -> None:
    engine = make_engine(url, "migrate")
    try:
        with engine.begin() as connection:
            if connection.dialect.name == "postgresql":
                connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            revision = MigrationContext.configure(connection).get_current_revision()
            _refuse_unknown(revision, known)
            if revision != known[0]:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                _check_foreign_keys(connection)
    finally:
        engine.dispose()
    if revision != known[0]:
        logger.info("Migrated the database to schema %s", known[0])


def _check_foreign_keys(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        broken = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
        if broken:
            raise CannotRun(f"Upgrading would orphan rows of {broken[0]}, so it was rolled back.")
