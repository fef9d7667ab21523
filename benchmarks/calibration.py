"""Whether a review's chance of winning means what it says.

python -m benchmarks.calibration measure
python -m benchmarks.calibration fit --deals 100 yukon "spider suits=2"
"""

import shelve
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np

from app.coach.luck.calibration import PLAIN_CURVE, terms
from app.coach.luck.chances import read
from app.coach.luck.trials import trial, way_on
from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.moves import Move
from app.rules.options import format_options, parse_options
from app.rules.position import Position
from app.solver.hints.players import follow_hints

# With the usual number of deals: more where few games reach the middle bands.
VARIANTS = {"klondike draw=3": 400, "spider": 1000, "tripeaks": 400, "pyramid": 2000, "golf": 1500}
DEALS = 100
BANDS = 5
# Curves are fitted on deals that no table is measured on.
FIRST_TO_FIT = 100_001
# Neighbouring positions say much the same, so only one in so many is looked at.
STRIDE = 8


class Sight(NamedTuple):
    """A position with unseen cards, in a game that the hints played."""

    deal: int
    position: Position
    won: bool


def sights(game: Game, deals: range, keep: str | None) -> Iterator[Sight]:
    for deal in deals:
        start = run_autoplay(game, game.start(str(deal)), Autoplay.SAFE)[0]
        line = line_of(game, start, hinted_moves(game, deal, start, keep))
        for position in line[deal % STRIDE :: STRIDE]:
            if position.unseen() and not game.is_over(position):
                yield Sight(deal, position, game.is_won(line[-1]))


def line_of(game: Game, start: Position, moves: Iterable[Move]) -> list[Position]:
    line = [start]
    for move in moves:
        line.append(run_autoplay(game, game.play(line[-1], move), Autoplay.SAFE)[0])
    return line


def hinted_moves(game: Game, deal: int, start: Position, keep: str | None) -> list[Move]:
    if keep is None:
        return follow_hints(game, start, Autoplay.SAFE)
    with shelve.open(keep) as kept:
        if (name := f"{game} {deal}") not in kept:
            kept[name] = follow_hints(game, start, Autoplay.SAFE)
        return list(kept[name])


def cases(game: Game, seen: Iterable[Sight]) -> Iterator[tuple[tuple[float, ...], bool, int]]:
    for deal, position, won in seen:
        if not (result := trial(game, position, way_on(game, position))).is_certain:
            yield terms(game, position, result), won, deal


def fitted_curve(cases: Iterable[tuple[tuple[float, ...], bool, int]], pull: float) -> list[float]:
    """A logistic regression by Newton's method, with a ridge around the plain curve."""
    rows, won, deals = map(np.array, zip(*cases, strict=True))
    ridge = pull * len(rows) / len(set(deals))
    plain = curve = np.array(PLAIN_CURVE)
    for _ in range(200):
        chance = 1 / (1 + np.exp(-rows @ curve))
        slope = rows.T @ (won - chance) - ridge * (curve - plain)
        bend = (rows.T * chance * (1 - chance)) @ rows + ridge * np.eye(len(curve))
        # Short steps, since whole ones overshoot from a poor start.
        step = np.linalg.solve(bend, slope)
        curve = curve + step / max(1, 4 * np.abs(step).max())
    return [round(weight, 2) for weight in curve.tolist()]


def band_cells(estimates: Sequence[tuple[float, bool, object]]) -> list[str]:
    """For each band: the mean estimate, the share won, and how many games it draws on."""
    cells = []
    for band in range(BANDS):
        inside = [row for row in estimates if min(int(row[0] * BANDS), BANDS - 1) == band]
        if not inside:
            cells.append("")
            continue
        chances, wins, games = zip(*inside, strict=True)
        cells.append(f"{100 * fmean(chances):.0f} / {100 * fmean(wins):.0f} ({len(set(games))})")
    return cells


def games_named(variants: Sequence[str]) -> Iterator[tuple[str, Game]]:
    for variant in variants or VARIANTS:
        name, *options = variant.split()
        yield variant, game_for(name, parse_options(options))


def deals_from(first: int, variant: str, deals: int | None) -> range:
    return range(first, first + (deals or VARIANTS.get(variant, DEALS)))


variants_argument = click.argument("variants", nargs=-1)
deals_option = click.option("--deals", type=click.IntRange(1), help="For each game.")
keep_option = click.option("--keep", help="A file that keeps the hints' games for the next run.")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@variants_argument
@deals_option
@keep_option
def measure(variants: tuple[str, ...], deals: int | None, keep: str | None) -> None:
    """Group positions by their estimate, and count how many the hints go on to win."""
    heads = [f"{100 * band // BANDS} to {100 * (band + 1) // BANDS}%" for band in range(BANDS)]
    click.echo(f"| Game | Deals | {' | '.join(heads)} |\n|---|{'--:|' * (BANDS + 1)}")
    every = []
    for variant, game in games_named(variants):
        numbers = deals_from(1, variant, deals)
        estimates = [
            (chance, won, (variant, deal))
            for deal, position, won in sights(game, numbers, keep)
            if (chance := read(game, position).chance) is not None
        ]
        click.echo(f"| `{variant}` | {len(numbers):,} | {' | '.join(band_cells(estimates))} |")
        every += estimates
    click.echo(f"| All | | {' | '.join(band_cells(every))} |")


@main.command()
@variants_argument
@deals_option
@keep_option
@click.option("--pull", default=0.3, help="Towards the plain curve, in games. More for few wins.")
def fit(variants: tuple[str, ...], deals: int | None, keep: str | None, pull: float) -> None:
    """Print lines for app/coach/luck/curves.py."""
    for variant, game in games_named(variants):
        seen = sights(game, deals_from(FIRST_TO_FIT, variant, deals), keep)
        name = game.id, format_options(game.named_options)
        click.echo(f"    {name}: {tuple(fitted_curve(cases(game, seen), pull))},")


if __name__ == "__main__":
    main()
