"""Commands for a host to deal with one player."""

import click
from sqlalchemy import Connection

from app.accounts.credentials import credentials_of
from app.accounts.deletion import erase_in_part
from app.admin import administrators, moderation
from app.cli.database_flag import database_option, existing_database
from app.errors import CannotRun
from app.rules.errors import quoted


@click.command()
@click.argument("name")
@database_option
def make_admin(name: str, database: str) -> None:
    """Make an account an administrator, who can use /admin."""
    with existing_database(database) as opened, opened.writing() as connection:
        administrators.make_admin(connection, None, _player_named(connection, name))
    click.echo(f"{quoted(name)} is an administrator, and can open /admin.")


@click.command()
@click.argument("name")
@database_option
def revoke_admin(name: str, database: str) -> None:
    """Make an administrator an ordinary player again."""
    with existing_database(database) as opened, opened.writing() as connection:
        administrators.revoke_admin(connection, _player_named(connection, name))
    click.echo(f"{quoted(name)} is no longer an administrator.")


@click.command()
@click.argument("name")
@click.argument("new_name")
@database_option
def rename_player(name: str, new_name: str, database: str) -> None:
    """Give a player another name. They sign in with the new one."""
    with existing_database(database) as opened, opened.writing() as connection:
        moderation.rename_player(connection, None, _player_named(connection, name), new_name)
    click.echo(f"Renamed {quoted(name)} to {quoted(new_name)}.")


@click.command()
@click.argument("name")
@database_option
@click.confirmation_option(prompt="Delete this player and all their games for good?")
def remove_player(name: str, database: str) -> None:
    """Delete a player with their games and scores. Races and challenges keep a nameless entry."""
    with existing_database(database) as opened:
        with opened.writing() as connection:
            player_id = _player_named(connection, name)
            moderation.begin_removal(connection, None, player_id)
        while True:
            with opened.writing() as connection:
                if not erase_in_part(connection, player_id):
                    break
    click.echo(f"Removed {quoted(name)}.")


@click.command()
@click.argument("name")
@database_option
def reset_password(name: str, database: str) -> None:
    """Print a recovery code, with which a player sets a new password once."""
    with existing_database(database) as opened, opened.writing() as connection:
        code = moderation.give_recovery_code(connection, None, _player_named(connection, name))
    click.echo(code)
    click.echo(
        f'Give it to {quoted(name)}, to enter at /account under "Forgot your password?". '
        "Their earlier code no longer works; their password does until then.",
        err=True,
    )


def _player_named(connection: Connection, name: str) -> int:
    known = credentials_of(connection, name)
    if known is None:
        raise CannotRun(f"No player is called {quoted(name)}.")
    return known.player_id
