"""Commands for dealing with an abusive player."""

import click
from sqlalchemy import Connection

from app.cli.databases import database_option, existing_database
from app.errors import CannotRun
from app.players.accounts import credentials_of, delete_player, rename
from app.rules.errors import quoted


@click.command()
@click.argument("name")
@click.argument("new_name")
@database_option
def rename_player(name: str, new_name: str, database: str) -> None:
    """Give a player another name. They sign in with the new one."""
    with existing_database(database) as opened, opened.writing() as connection:
        rename(connection, _player_named(connection, name), new_name)
    click.echo(f"Renamed {quoted(name)} to {quoted(new_name)}.")


@click.command()
@click.argument("name")
@database_option
@click.confirmation_option(prompt="Delete this player and all their games for good?")
def remove_player(name: str, database: str) -> None:
    """Delete a player with all their games and scores."""
    with existing_database(database) as opened, opened.writing() as connection:
        delete_player(connection, _player_named(connection, name))
    click.echo(f"Removed {quoted(name)}.")


def _player_named(connection: Connection, name: str) -> int:
    known = credentials_of(connection, name)
    if known is None:
        raise CannotRun(f"No player is called {quoted(name)}.")
    return known.player_id
