"""The --database flag, and opening what it names."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from app.db.database import Database, DatabaseUnavailable
from app.db.engine import parse_url, sqlite_file
from app.db.migrate import migrate
from app.db.time_zones import use_stored_zones
from app.errors import CannotRun
from app.settings import default_database

database_option = click.option(
    "--database",
    metavar="URL",
    envvar="PATIENCE_DATABASE",
    default=default_database,
    help="sqlite:///file.db or postgresql://…  [default: a file in the user's data folder]",
)


@contextmanager
def existing_database(url: str) -> Iterator[Database]:
    """Migrated and open. A mistyped path must not make a new, empty database."""
    file = sqlite_file(parse_url(url))
    if file and not file.exists():
        raise CannotRun(f"There is no database at {file}.")
    migrate(url)
    with open_database(url) as database:
        yield database


@contextmanager
def open_database(url: str) -> Iterator[Database]:
    """It must be migrated. The process takes on its time zone."""
    with closing(Database(url)) as database:
        try:
            with database.reading() as connection:
                use_stored_zones(connection)
            yield database
        except DatabaseUnavailable as error:
            raise CannotRun(
                f"The database failed, and nothing was changed: {error.cause}"
            ) from error
