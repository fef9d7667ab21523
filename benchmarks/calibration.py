"""Whether a review's chance of winning means what it says.

Positions of the hints' games are grouped by their chance, and held against how those games ended.
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import click

from app.coach.luck.chances import read
from app.solver.trained import trained
from benchmarks.played import game_named, keep_option, sights

VARIANTS = ("klondike draw=3", "spider", "tripeaks", "pyramid", "golf")
BANDS = 5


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


@click.command(help=__doc__)
@click.argument("variants", nargs=-1)
@click.option("--deals", type=click.IntRange(1), default=400, help="For each game.")
@keep_option
def main(variants: tuple[str, ...], deals: int, keep: Path | None) -> None:
    heads = [f"{100 * band // BANDS} to {100 * (band + 1) // BANDS}%" for band in range(BANDS)]
    click.echo(f"| Game | Deals | {' | '.join(heads)} |\n|---|{'--:|' * (BANDS + 1)}")
    every = []
    for variant in variants or VARIANTS:
        game = game_named(variant)
        # The deals after those on which the curve was fitted.
        first = 1 + (trained(game, "chances") or {"games": 0})["games"]
        numbers = range(first, first + deals)
        estimates = [
            (chance, won, (variant, deal))
            for deal, position, won in sights(game, numbers, keep)
            if (chance := read(game, position).chance) is not None
        ]
        click.echo(f"| `{variant}` | {len(numbers):,} | {' | '.join(band_cells(estimates))} |")
        every += estimates
    click.echo(f"| All | | {' | '.join(band_cells(every))} |")


if __name__ == "__main__":
    main()
