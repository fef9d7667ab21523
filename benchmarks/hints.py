"""How often following the hints wins, and how long a hint takes.

python -m benchmarks.hints --deals 200 "klondike draw=3" golf

To compare two players on the same deals, run one with `--keep FOLDER`, and then the other (another
checkout, training or effort) with `--against FOLDER`.
"""

import math
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import click

from app.rules.game import Game
from app.rules.games import GAMES
from app.rules.moves import Move
from app.solver.hints import hint, warm_up
from app.solver.hints.effort import Effort
from benchmarks.played import game_named, hinted_line, keep_option, kept_games, line_of
from benchmarks.solver import print_table, wilson

VARIANTS = (
    *GAMES,
    "klondike draw=3",
    "klondike draw=3 passes=3",
    "spider suits=2",
    "spider suits=4",
)


def time_hints(game: Game, deal: int) -> list[float]:
    """The CPU seconds of each hint in one game."""
    line = line_of(game, game.start(str(deal)), ())
    plan: Sequence[Move] = ()
    seconds = []
    while not game.is_over(line[-1]):
        began = time.process_time()
        advice = hint(game, line, plan)
        seconds.append(time.process_time() - began)
        if advice.move is None:
            break
        line, plan = [*line, line_of(game, line[-1], [advice.move])[-1]], advice.plan
    return seconds


def time_cells(game: Game, deals: range) -> list[str]:
    warm_up(game)
    every = sorted(seconds for deal in deals for seconds in time_hints(game, deal))
    figures = statistics.median(every), every[len(every) * 99 // 100], every[-1]
    return [f"{1000 * seconds:.1f}" for seconds in figures]


def win_cells(
    game: Game, deals: range, effort: Effort, keep: Path | None, against: Path | None
) -> list[str]:
    ends = {deal: hinted_line(game, deal, keep, effort)[-1] for deal in deals}
    scores = [game.score(end) for end in ends.values() if game.is_won(end)]
    low, high = wilson(len(scores), len(deals))
    cells = [f"{len(scores) / len(deals):.1%}", f"{low:.1%} to {high:.1%}"]
    cells.append(f"{statistics.median(scores):.0f}" if scores else "")
    if against:
        shared = ends.keys() & kept_games(game, against).keys()
        theirs = [game.is_won(hinted_line(game, deal, against)[-1]) for deal in shared]
        cells.append(lead_cell([game.is_won(ends[deal]) for deal in shared], theirs))
    return cells


def lead_cell(ours: Sequence[bool], theirs: Sequence[bool]) -> str:
    """In points, with its standard error. Deals that both win or both lose add nothing to that."""
    leads = [100 * (a - b) for a, b in zip(ours, theirs, strict=True)]
    if len(leads) < 2:
        return ""
    error = statistics.stdev(leads) / math.sqrt(len(leads))
    return f"{statistics.fmean(leads):+.1f} ± {error:.1f} on {len(leads):,}"


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=200, help="How many deals to play.")
@click.option("--first", type=click.IntRange(1), default=1, help="The number of the first deal.")
@click.option("--times", is_flag=True, help="Time the hints, in place of counting wins.")
@click.option("--effort", type=click.Choice(Effort, False), default="full", help="For the wins.")
@keep_option
@click.option("--against", type=click.Path(True, False, path_type=Path), help="Another's games.")
def main(
    variants: tuple[str, ...],
    deals: int,
    first: int,
    times: bool,
    effort: Effort,
    keep: Path | None,
    against: Path | None,
) -> None:
    numbers = range(first, first + deals)

    def row(variant: str) -> list[str]:
        game = game_named(variant)
        cells = (
            time_cells(game, numbers) if times else win_cells(game, numbers, effort, keep, against)
        )
        return [f"`{variant}`", f"{deals:,}", *cells]

    wins = ["Won", "95% interval", "Median score of wins", *["Lead"] * bool(against)]
    heads = ["Median ms", "p99 ms", "Max ms"] if times else wins
    print_table(["Game", "Deals", *heads], map(row, variants or VARIANTS))


if __name__ == "__main__":
    main()
