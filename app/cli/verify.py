"""`patience verify`: replay a record."""

import json
import sys
from pathlib import Path

import click

from app.errors import CannotRun
from app.rules.record import MAX_RECORD_BYTES, read_record


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def verify(file: str, as_json: bool) -> None:
    """Replay a record, and say how the game stands. FILE may be - for standard input."""
    history = read_record(_head_of(file)).history
    game, status, score, moves = history.game, history.status, history.score, history.moves
    if as_json:
        click.echo(json.dumps({"game": game.id, "status": status, "score": score, "moves": moves}))
    else:
        click.echo(f"{game.name}: {status}, score {score}, {moves} move{'s' * (moves != 1)}")


def _head_of(file: str) -> bytes:
    """Just enough to tell that a file is too long, however long it is."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    try:
        with Path(file).open("rb") as opened:
            return opened.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise CannotRun(f"Cannot read {file}: {error.strerror}.") from error
