"""The `patience` command. Exit status: 0 done, 1 the input is wrong, 2 usage."""

import sys
from importlib import import_module

import click

from app.errors import CannotRun, Refusal
from app.rules.errors import RulesError

# Each is loaded only when it is run: checking a record should not wait for a web framework.
_COMMANDS = {
    "serve": "serve",
    "verify": "verify",
    "solve": "solve",
    "review": "review",
    "install-offline": "offline",
    "backup": "storage",
    "restore": "storage",
    "copy-to-postgres": "storage",
    "rebuild": "storage",
    "make-admin": "moderation",
    "revoke-admin": "moderation",
    "rename-player": "moderation",
    "remove-player": "moderation",
    "reset-password": "moderation",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"app.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (RulesError, Refusal, CannotRun) as error:
            click.echo(f"patience: {error}", err=True)
            sys.exit(1)


@click.group("patience", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="patience")
def main() -> None:
    """Solitaire games in the browser."""
