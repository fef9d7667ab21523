"""Measure where Easy and Hard begin, and write them to app/deals/level_bars.py.

Run it after a change to the simple players or to a search, or for a new game or option.
"""

import time
from itertools import count
from pathlib import Path

import click

from app.deals import level_bars
from app.deals.graders import wins_in_a_thousand
from app.deals.grading import states_to_win, warm_up
from app.rules.game import Game
from app.rules.games import GAMES, every_variant

# A deal that the simple player wins this often is Easy, however many there are.
SURELY_EASY = 800
HEAD = '''"""The least ease of an Easy deal, and the most of a Hard one.

Written by `python -m benchmarks.level_bars`.
"""

BARS: dict[str, tuple[int, int]] = {
'''


def eases_of(game: Game, most: int, seconds: float) -> list[int]:
    """Of the first winnable numbered deals, sorted. A slow game gets a third as many."""
    warm_up(game)
    eases: list[int] = []
    stop = time.process_time() + seconds
    for seed in count(1):
        start = game.start(str(seed))
        if wins := wins_in_a_thousand(game, start):
            eases.append(wins)
        elif (states := states_to_win(game, start)) is not None:
            eases.append(-states)
        if len(eases) == most or (len(eases) >= most // 3 and time.process_time() > stop):
            break
    return sorted(eases)


def bars_of(eases: list[int]) -> tuple[int, int]:
    """Easy is the best tenth. Hard is the worst quarter, but far below Easy if that can be had."""
    easy, hard = min(eases[-len(eases) // 10], SURELY_EASY), eases[len(eases) // 4]
    if hard > 0:
        hard = max(min(hard, easy // 8), eases[len(eases) // 50])
    return easy, hard


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)), metavar="[GAME]...")
@click.option("--deals", default=100, show_default=True, type=click.IntRange(30))
@click.option("--seconds", default=3.0, show_default=True, help="CPU time for each variant.")
def main(games: tuple[str, ...], deals: int, seconds: float) -> None:
    bars = dict(level_bars.BARS)
    for game in every_variant():
        if game.id in games or not games:
            eases = eases_of(game, deals, seconds)
            bars[repr(game)] = bars_of(eases)
            click.echo(f"{game}: {bars[repr(game)]} from {len(eases)} deals")
    names = [name for name in map(repr, every_variant()) if name in bars]
    rows = "".join(f'    "{name}": {bars[name]},\n' for name in names)
    Path(level_bars.__file__).write_text(f"{HEAD}{rows}}}\n")


if __name__ == "__main__":
    main()
