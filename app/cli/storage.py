"""Commands for looking after the database."""

import sys
from pathlib import Path

import click
from sqlalchemy import Connection

from app.cli import flags
from app.cli.database_flag import database_option, existing_database
from app.db.backup import back_up
from app.db.engine import parse_url, sqlite_file
from app.db.restore import restore_backup
from app.db.time_zones import choose_zone, chosen_zone
from app.db.transfer import copy_all
from app.errors import CannotRun
from app.maintenance import rebuilding


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def backup(file: Path, database: str) -> None:
    """Write a consistent copy of a live SQLite database."""
    source = sqlite_file(parse_url(database))
    if source is None:
        raise CannotRun("This command copies SQLite files. For PostgreSQL, use pg_dump.")
    back_up(source, file)
    click.echo(f"Copied {source} to {file}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def restore(file: Path, database: str) -> None:
    """Put a backup in the place of a SQLite database, which is kept under another name.

    Stop the server first. Games that were open go on unranked: their deals may be known by now.
    """
    target = sqlite_file(parse_url(database))
    if target is None:
        raise CannotRun(
            "This command restores SQLite files. For PostgreSQL, use psql or pg_restore."
        )
    kept = restore_backup(file, target)
    click.echo(f"Restored {file} to {target}")
    if kept:
        click.echo(f"The database that was there is now {kept}")


@click.command()
@click.argument("target", metavar="POSTGRESQL_URL")
@database_option
def copy_to_postgres(target: str, database: str) -> None:
    """Copy a SQLite database, whole, into an empty PostgreSQL one."""
    if sqlite_file(parse_url(target)) or not sqlite_file(parse_url(database)):
        raise CannotRun("Give the SQLite source as --database, and a postgresql:// URL to copy to.")
    with (
        existing_database(database) as old,
        existing_database(target) as new,
        old.reading() as source,
        new.writing() as destination,
    ):
        counts = copy_all(source, destination)
    click.echo(f"Copied {counts['players']:,} players and {counts['games']:,} games.")


@click.command()
@database_option
@flags.setting(
    "--timezone", flags.zone_name, metavar="ZONE", help="Only if the database has none yet."
)
def rebuild(database: str, timezone: str | None) -> None:
    """Work out all scores, boards and statistics again from the move logs.

    Moves are refused while it runs, so stop the server first.
    """

    def report(done: int) -> None:
        if done % 100 == 0 and sys.stderr.isatty():
            click.echo(f"{done:,} games\r", err=True, nl=False)

    with existing_database(database) as opened, opened.writing() as connection:
        _require_time_zone(connection, timezone)
        result = rebuilding.rebuild(connection, report)
    click.echo(f"Replayed {result.games:,} games; {result.corrected:,} needed correcting.")


def _require_time_zone(connection: Connection, given: str | None) -> None:
    """In the wrong one, games would go onto the boards of the wrong days."""
    kept = chosen_zone(connection)
    if kept is None:
        if given is None:
            raise CannotRun(
                "The database does not hold its time zone yet. "
                "Give the server's with --timezone, even if that is UTC."
            )
        choose_zone(connection, given)
    elif given not in (None, kept):
        raise CannotRun(
            f"The site's time zone is {kept}, not {given}. To change it, use serve --timezone."
        )
