"""Print the solver's tables in README.md here: `python -m benchmarks.solver [GAME]...`.

Each deal is limited by this process's CPU time, so other work on the machine matters little.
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
from unittest.mock import patch

import click

from app.rules.game import Game
from app.rules.games import GAMES, game_for
from app.rules.options import format_options, parse_options
from app.solver import choice, engine, search
from app.solver.outcome import Solution, Verdict

DATA = Path(__file__).parent / "data"
# Blake and Gent, JAIR 85 (2026).
PUBLISHED = {
    game_for("klondike", {"draw": "1"}): "90.5%",
    game_for("klondike", {"draw": "3"}): "81.9%",
    game_for("freecell"): "99.999%",
    game_for("golf", {"wrap": "queens"}): "45.1%",
    game_for("canfield", {"reserve": "free"}): "71.2%",
    game_for("freecell", {"cells": "3"}): "99.36%",
    game_for("freecell", {"cells": "2"}): "79.54%",
    game_for("freecell", {"cells": "1"}): "19.35%",
    game_for("spider", {"suits": "4", "deal": "any"}): "98.5% ± 1.5",
    game_for("spiderette", {"deal": "any"}): "99.62%",
    game_for("simple-simon"): "97.45%",
    game_for("easthaven"): "82.84%",
    game_for("bakers-game"): "75.05%",
    game_for("eight-off"): "99.88%",
    game_for("seahaven"): "89.33%",
    game_for("beleaguered-castle"): "68.17%",
    game_for("black-hole"): "86.94%",
    game_for("king-albert"): "68.54%",
    game_for("streets-and-alleys"): "51.19%",
    game_for("fan"): "48.78%",
    game_for("mrs-mop"): "97.99%",
}
ALSO = (game_for("spider", {"suits": "2"}), game_for("spider", {"suits": "4"}))
Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Outside(NamedTuple):
    verdict: Verdict
    seconds: float


@cache
def outside_results() -> dict[Game, dict[str, dict[int, Outside]]]:
    """By game, solver and deal."""
    results: dict[Game, dict[str, dict[int, Outside]]] = defaultdict(lambda: defaultdict(dict))
    for path in sorted(DATA.glob("*verdicts.csv")):
        for row in csv.DictReader(path.read_text().splitlines()):
            game = game_for(row["game"], parse_options(row["options"].split()))
            verdict = Verdict(row["verdict"].replace("no win found", Verdict.UNKNOWN))
            result = Outside(verdict, float(row["ms"]) / 1000)
            results[game][row["solver"]][int(row["seed"])] = result
    return results


@cache
def solved(game: Game, seed: int, seconds: float) -> Solution:
    """As `patience solve` would."""
    start = game.start(str(seed))
    return search.solve(game, start, seconds, stop_at_win=False, clock=time.process_time)


def contradictions(game: Game, deals: int, seconds: float) -> Iterator[str]:
    for solver, results in outside_results().get(game, {}).items():
        for seed in sorted(results.keys() & range(1, deals + 1)):
            ours = solved(game, seed, seconds).verdict
            if {ours, results[seed].verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
                yield f"{game} {seed} is {ours}; {solver} disagrees."


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a share."""
    middle = successes + Z_95**2 / 2
    reach = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return (middle - reach) / (trials + Z_95**2), (middle + reach) / (trials + Z_95**2)


def variants(ids: Sequence[str]) -> Iterator[Game]:
    """Each game with its defaults, and with the options for which there are other figures."""
    for default in map(game_for, ids or GAMES):
        known = (*ALSO, *PUBLISHED, *outside_results())
        others = (game for game in known if type(game) is type(default))
        yield from dict.fromkeys((default, *others))


def title(game: Game) -> str:
    defaults = game_for(game.id).options
    changed = {name: value for name, value in game.options.items() if value != defaults[name]}
    return f"{game.name} `{format_options(changed)}`" if changed else game.name


def decided(results: Sequence[Solution | Outside]) -> str:
    return f"{sum(r.verdict is not Verdict.UNKNOWN for r in results) / len(results):.1%}"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f} ms"


def speed_row(game: Game, deals: int, seconds: float) -> list[str]:
    ours = [solved(game, seed, seconds) for seed in range(1, deals + 1)]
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


def share_row(game: Game, deals: int, seconds: float) -> list[str]:
    verdicts = [solved(game, seed, seconds).verdict for seed in range(1, deals + 1)]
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
    type=click.IntRange(1),
    help="More deals for a game whose share of winnable deals has been published.",
)
@click.option("-o", "--option", "options", multiple=True, help="Only variants with NAME=VALUE.")
@click.option("--seconds", default=1.0, show_default=True, help="CPU time for each deal.")
@click.option("--engine-only", is_flag=True, help="Use the engine in place of special kernels.")
def main(
    games: tuple[str, ...],
    deals: int,
    published_deals: int | None,
    options: tuple[str, ...],
    seconds: float,
    engine_only: bool,
) -> None:
    wanted = parse_options(options).items()
    chosen = [game for game in variants(games) if wanted <= game.options.items()]
    more = dict.fromkeys(PUBLISHED, published_deals)
    if engine_only:
        chosen = list(filter(engine.can_play, chosen))
        patch.object(search, "module_for", return_value=choice.ENGINE).start()
    print_table(
        ("Game", "Decided", "Median", "Slowest", "Moves", "Outside solver: decided, median"),
        (speed_row(game, deals, seconds) for game in chosen),
    )
    print_table(
        ("Game", "Deals", "Proved winnable", "Undecided", "95% interval", "Published"),
        (share_row(game, more.get(game) or deals, seconds) for game in chosen),
    )
    if wrong := [text for game in chosen for text in contradictions(game, deals, seconds)]:
        raise click.ClickException("\n".join(wrong))


if __name__ == "__main__":
    main()
