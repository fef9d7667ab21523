"""How often following the hints wins, and how long a hint takes.

python -m benchmarks.hints --deals 200 "klondike draw=3" golf
"""

import statistics
import time
from typing import NamedTuple

import click

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.game import Game
from app.rules.games import GAMES, game_for
from app.rules.moves import Move
from app.rules.options import parse_options
from app.solver.hints import hint, warm_up
from benchmarks.solver import wilson

VARIANTS = ("klondike draw=3", *GAMES)
# As many positions as the server hands over.
LINE_LENGTH = 200


class Played(NamedTuple):
    won: bool
    # The CPU time of each hint, and of those that had no plan to follow.
    seconds: list[float]
    fresh_seconds: list[float]


def follow_hints(game: Game, seed: str, autoplay: Autoplay) -> Played:
    line = [run_autoplay(game, game.start(seed), autoplay)[0]]
    plan: tuple[Move, ...] = ()
    seconds, fresh_seconds = [], []
    while not game.is_over(line[-1]):
        began = time.process_time()
        advice = hint(game, line[-LINE_LENGTH:], plan)
        seconds.append(time.process_time() - began)
        if not plan:
            fresh_seconds.append(seconds[-1])
        if advice.move is None:
            break
        line.append(run_autoplay(game, game.play(line[-1], advice.move), autoplay)[0])
        plan = advice.plan
    return Played(game.is_won(line[-1]), seconds, fresh_seconds)


def table_row(variant: str, games: list[Played]) -> str:
    wins = sum(played.won for played in games)
    low, high = wilson(wins, len(games))
    every = sorted(s for played in games for s in played.seconds)
    fresh = [s for played in games for s in played.fresh_seconds]
    times = (
        statistics.median(every),
        statistics.median(fresh),
        every[len(every) * 99 // 100],
        every[-1],
    )
    cells = [
        f"`{variant}`",
        f"{len(games):,}",
        f"{wins / len(games):.1%}",
        f"{low:.1%} to {high:.1%}",
    ]
    return f"| {' | '.join(cells + [f'{1000 * s:.1f}' for s in times])} |"


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=200, help="Play deals 1 to this one.")
@click.option("--autoplay", type=click.Choice([a.value for a in Autoplay]), default="safe")
def main(variants: tuple[str, ...], deals: int, autoplay: str) -> None:
    click.echo(
        "| Game | Deals | Won | 95% interval | Median ms | Median ms, no plan | p99 ms | Max ms |"
    )
    click.echo("|---|--:|--:|--:|--:|--:|--:|--:|")
    for variant in variants or VARIANTS:
        name, *options = variant.split()
        game = game_for(name, parse_options(options))
        warm_up(game)
        games = [follow_hints(game, str(seed), Autoplay(autoplay)) for seed in range(1, deals + 1)]
        click.echo(table_row(variant, games))


if __name__ == "__main__":
    main()
