"""A backup of either kind of database, as one SQLite file."""

from pathlib import Path

from sqlalchemy import URL, Column, Connection, MetaData, String, Table, exc

from app.db.backup import LEFT_OUT, back_up
from app.db.database import Database
from app.db.engine import make_engine
from app.db.tables import metadata
from app.db.transfer import copy_rows
from app.errors import CannotRun

_SCHEMA_VERSION = Table(
    "alembic_version", MetaData(), Column("version_num", String(32), primary_key=True)
)


def write_snapshot(database: Database, target: Path) -> None:
    if database.file:
        back_up(database.file, target)
    else:
        with database.reading() as source:
            _copy_to_sqlite(source, target)


def _copy_to_sqlite(source: Connection, target: Path) -> None:
    # Such an engine leaves the file without a write-ahead log, which is what marks a backup.
    engine = make_engine(URL.create("sqlite", database=str(target)), "migrate")
    try:
        with engine.begin() as copy:
            for table in (_SCHEMA_VERSION, *metadata.sorted_tables):
                table.create(copy)
                if table.name not in LEFT_OUT:
                    copy_rows(source, copy, table)
    except exc.OperationalError as error:
        raise CannotRun(f"Cannot copy the database to {target}: {error.orig}.") from error
    finally:
        engine.dispose()
