"""How often following the hints wins, and how long a hint takes.

python -m benchmarks.hints --deals 200 "klondike draw=3" golf
"""

import statistics
import time
from functools import reduce

import click

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.game import Game
from app.rules.games import GAMES, game_for
from app.rules.moves import Move
from app.rules.options import parse_options
from app.rules.position import Position
from app.solver.hints import hint, warm_up
from app.solver.hints.advice import choose_plan
from app.solver.hints.effort import Effort
from benchmarks.solver import wilson

VARIANTS = (
    *GAMES,
    "klondike draw=3",
    "klondike draw=3 passes=3",
    "spider suits=2",
    "spider suits=4",
)


def follow_plans(
    game: Game, seed: str, autoplay: Autoplay, effort: Effort = Effort.FULL
) -> Position:
    """Where the hints lead. Their words are left out, and a plan that wins is played to its end."""
    line = [run_autoplay(game, game.start(seed), autoplay)[0]]
    rest: tuple[Move, ...] = ()
    while not game.is_over(line[-1]) and (plan := choose_plan(game, line, rest, effort)):
        if plan.wins:
            return reduce(game.play, plan.moves, line[-1])
        line.append(run_autoplay(game, game.play(line[-1], plan.moves[0]), autoplay)[0])
        rest = plan.moves[1:]
    return line[-1]


def time_hints(game: Game, seed: str, autoplay: Autoplay) -> list[float]:
    """The CPU seconds of each hint in one game."""
    line = [run_autoplay(game, game.start(seed), autoplay)[0]]
    plan: tuple[Move, ...] = ()
    seconds = []
    while not game.is_over(line[-1]):
        began = time.process_time()
        move, _, plan, *_ = hint(game, line, plan)
        seconds.append(time.process_time() - began)
        if move is None:
            break
        line.append(run_autoplay(game, game.play(line[-1], move), autoplay)[0])
    return seconds


def share_cells(game: Game, seeds: list[str], autoplay: Autoplay, effort: Effort) -> list[str]:
    ends = (follow_plans(game, seed, autoplay, effort) for seed in seeds)
    scores = [game.score(end) for end in ends if game.is_won(end)]
    low, high = wilson(len(scores), len(seeds))
    median = f"{statistics.median(scores):.0f}" if scores else ""
    return [f"{len(scores) / len(seeds):.1%}", f"{low:.1%} to {high:.1%}", median]


def time_cells(game: Game, seeds: list[str], autoplay: Autoplay) -> list[str]:
    every = sorted(seconds for seed in seeds for seconds in time_hints(game, seed, autoplay))
    figures = statistics.median(every), every[len(every) * 99 // 100], every[-1]
    return [f"{1000 * seconds:.1f}" for seconds in figures]


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=200, help="How many deals to play.")
@click.option("--autoplay", type=click.Choice([a.value for a in Autoplay]), default="safe")
@click.option("--first", type=click.IntRange(1), default=1, help="The number of the first deal.")
@click.option("--times", is_flag=True, help="Time the hints, in place of counting wins.")
@click.option("--effort", type=click.Choice(Effort, False), default="full", help="For the wins.")
def main(
    variants: tuple[str, ...], deals: int, autoplay: str, first: int, times: bool, effort: Effort
) -> None:
    heads = "Median ms | p99 ms | Max ms" if times else "Won | 95% interval | Median score of wins"
    click.echo(f"| Game | Deals | {heads} |\n|---|--:|--:|--:|--:|")
    seeds = [str(number) for number in range(first, first + deals)]
    for variant in variants or VARIANTS:
        name, *options = variant.split()
        game = game_for(name, parse_options(options))
        warm_up(game)
        played = game, seeds, Autoplay(autoplay)
        cells = time_cells(*played) if times else share_cells(*played, effort)
        click.echo(f"| `{variant}` | {deals:,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
