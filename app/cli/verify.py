"""`patience verify`: replay a record."""

import json

import click

from app.cli.files import record_in


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def verify(file: str, as_json: bool) -> None:
    """Replay a record, and say how the game stands. FILE may be - for standard input."""
    history = record_in(file).history
    game, status, score, moves = history.game, history.status, history.score, history.moves
    if as_json:
        click.echo(json.dumps({"game": game.id, "status": status, "score": score, "moves": moves}))
    else:
        click.echo(f"{game.name}: {status}, score {score}, {moves} move{'s' * (moves != 1)}")
