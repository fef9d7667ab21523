"""How long a review of a long game takes, on a server whose solver process has yet to start.

python -m benchmarks.review "klondike draw=3" spider
"""

import random
import tempfile
import time
from pathlib import Path

import click
import httpx

from app.rules.game import Game
from app.rules.history import Entry
from app.rules.moves import Command
from app.rules.record import write_record
from app.solver.hints import warm_up
from benchmarks.played import game_named
from tests.support.server import serving

VARIANTS = (
    *("klondike draw=3", "klondike", "spider", "spider suits=2"),
    *("yukon", "freecell", "pyramid", "tripeaks"),
)
MOVES = 150


def aimless_record(game: Game, seed: str) -> tuple[str, int]:
    """Random moves to new positions. That is the most work: hardly any of them follows a plan."""
    chance, position, log = random.Random(seed), game.start(seed), [Entry(None)]
    visited = {game.key(position)}
    while len(log) <= MOVES and (plays := game.plays(position)):
        new = [play for play in plays if game.key(game.carry_out(position, play)) not in visited]
        play = chance.choice(new or plays)
        position = game.carry_out(position, play)
        visited.add(game.key(position))
        log.append(Entry(play.move))
    ending = [] if game.is_over(position) else [Entry(Command.RESIGN)]
    return write_record(game, seed, log + ending), len(log) - 1


def timed(record: str) -> tuple[float, float]:
    """The seconds until the first chance is known, and until the review is whole."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        httpx.Client(base_url=f"{server.url}/api") as client,
    ):
        game = client.post("/records", content=record).raise_for_status().json()
        began, first = time.perf_counter(), None
        while True:
            answer = client.get(f"/games/{game['id']}/review").raise_for_status()
            spent = time.perf_counter() - began
            if first is None and any(chance is not None for chance in answer.json()["chances"]):
                first = spent
            if answer.status_code == 200:
                return first or spent, spent
            time.sleep(0.05)


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=3, help="For each game.")
def main(variants: tuple[str, ...], deals: int) -> None:
    click.echo("| Game | Most moves | Slowest first results | Slowest review |\n|---|--:|--:|--:|")
    for variant in variants or VARIANTS:
        game = game_named(variant)
        # Into the cache on disk, as a server does while the game is played.
        warm_up(game)
        records = [aimless_record(game, str(deal)) for deal in range(1, deals + 1)]
        firsts, wholes = zip(*(timed(text) for text, _ in records), strict=True)
        moves = max(count for _, count in records)
        click.echo(f"| `{variant}` | {moves} | {max(firsts):.1f} s | {max(wholes):.1f} s |")


if __name__ == "__main__":
    main()
