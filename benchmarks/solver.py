"""Print the tables of docs/solver.md: `python -m benchmarks.solver [GAME]...`.

Each deal gets one second of this process's CPU time, so other work on the machine matters little.
"""

import csv
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click

from app.rules.game import Game
from app.rules.games import GAMES, game_for
from app.rules.options import format_options, parse_options
from app.solver.outcome import Solution, Verdict
from app.solver.search import solve

VERDICTS = Path(__file__).parent / "data" / "verdicts.csv"
SECONDS = 1.0
# Blake and Gent, JAIR 85 (2026).
PUBLISHED = {
    game_for("klondike", {"draw": "1"}): "90.5%",
    game_for("klondike", {"draw": "3"}): "81.9%",
    game_for("freecell"): "99.999%",
    game_for("golf", {"wrap": "queens"}): "45.1%",
    game_for("canfield", {"reserve": "free"}): "71.2%",
}
Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Outside(NamedTuple):
    verdict: Verdict
    seconds: float


@cache
def outside_results() -> dict[Game, dict[str, dict[int, Outside]]]:
    """By game, solver and deal."""
    results: dict[Game, dict[str, dict[int, Outside]]] = defaultdict(lambda: defaultdict(dict))
    with VERDICTS.open(newline="") as file:
        for row in csv.DictReader(file):
            game = game_for(row["game"], parse_options(row["options"].split()))
            result = Outside(Verdict(row["verdict"]), float(row["ms"]) / 1000)
            results[game][row["solver"]][int(row["seed"])] = result
    return results


@cache
def solved(game: Game, seed: int) -> Solution:
    """As `patience solve` would, and checked against every outside verdict."""
    found = solve(game, game.start(str(seed)), SECONDS, stop_at_win=False, clock=time.process_time)
    for solver, results in outside_results().get(game, {}).items():
        verdicts = {found.verdict, results[seed].verdict} if seed in results else set()
        if verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
            raise click.ClickException(f"{game} {seed} is {found.verdict}; {solver} disagrees.")
    return found


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a share."""
    middle = successes + Z_95**2 / 2
    reach = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return (middle - reach) / (trials + Z_95**2), (middle + reach) / (trials + Z_95**2)


def variants(ids: Sequence[str]) -> Iterator[Game]:
    """Each game with its defaults, and with the options that an outside solver has played."""
    for default in map(game_for, ids or GAMES):
        others = (game for game in outside_results() if game.id == default.id)
        yield from dict.fromkeys((default, *others))


def title(game: Game) -> str:
    defaults = game_for(game.id).options
    changed = {name: value for name, value in game.options.items() if value != defaults[name]}
    return f"{game.name} `{format_options(changed)}`" if changed else game.name


def decided(results: Sequence[Solution | Outside]) -> str:
    return f"{sum(r.verdict is not Verdict.UNKNOWN for r in results) / len(results):.1%}"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f} ms"


def speed_row(game: Game, deals: int) -> list[str]:
    ours = [solved(game, seed) for seed in range(1, deals + 1)]
    lengths = [len(found.moves) for found in ours if found.verdict is Verdict.WINNABLE]
    outside = []
    for solver, results in outside_results().get(game, {}).items():
        theirs = [result for seed, result in results.items() if seed <= deals]
        median = milliseconds(statistics.median(result.seconds for result in theirs))
        outside.append(f"{solver} {decided(theirs)}, {median}")
    return [
        title(game),
        decided(ours),
        milliseconds(statistics.median(found.seconds for found in ours)),
        milliseconds(max(found.seconds for found in ours)),
        str(statistics.median_low(lengths)) if lengths else "",
        "; ".join(outside),
    ]


def share_row(game: Game, deals: int) -> list[str]:
    verdicts = [solved(game, seed).verdict for seed in range(1, deals + 1)]
    won, unknown = verdicts.count(Verdict.WINNABLE), verdicts.count(Verdict.UNKNOWN)
    # The low end takes every undecided deal as lost, and the high end takes it as won.
    low, high = wilson(won, deals)[0], wilson(won + unknown, deals)[1]
    return [
        title(game),
        f"{deals:,}",
        f"{won / deals:.1%}",
        str(unknown),
        f"{low:.1%} to {high:.1%}",
        PUBLISHED.get(game, ""),
    ]


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    click.echo(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for row in rows:
        click.echo(f"| {' | '.join(row)} |")
    click.echo()


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)), metavar="[GAME]...")
@click.option("--deals", default=200, show_default=True, type=click.IntRange(1))
@click.option(
    "--published-deals",
    default=1000,
    show_default=True,
    type=click.IntRange(1),
    help="Deals for a game whose share of winnable deals has been published.",
)
def main(games: tuple[str, ...], deals: int, published_deals: int) -> None:
    print_table(
        ("Game", "Decided", "Median", "Slowest", "Moves", "Outside solver: decided, median"),
        (speed_row(game, deals) for game in variants(games)),
    )
    print_table(
        ("Game", "Deals", "Proved winnable", "Undecided", "95% interval", "Published"),
        (share_row(g, published_deals if g in PUBLISHED else deals) for g in variants(games)),
    )


if __name__ == "__main__":
    main()
