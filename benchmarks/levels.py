"""How a checking player fares at each level, on fresh secret seeds graded as a server grades them.

The checker has had no training, so it shares no fitted number with the player that grades.
"""

import math
import time
from statistics import fmean, stdev

import click

from app.deals.grading import ease_of, level_of
from app.levels import Level
from app.play.dealing import secret_seed
from app.rules.game import Game
from app.rules.games import GAMES, offered_variants
from app.rules.position import Position
from app.solver import search
from app.solver.player.interface import Player
from app.solver.player.learned.player import LearnedPlayer
from app.solver.player.poker import PokerPlayer
from benchmarks.solver import print_table, title


def checker(game: Game) -> Player:
    return PokerPlayer(game, 1) if game.table.hands else LearnedPlayer(game, None)


def fresh_deals(game: Game, each: int) -> dict[Level, list[Position]]:
    found: dict[Level, list[Position]] = {level: [] for level in Level}
    while wanted := [level for level in Level if len(found[level]) < each]:
        start = game.start(secret_seed())
        if level := level_of(game, start, wanted):
            found[level].append(start)
    return found


def row(game: Game, deals: int) -> list[str]:
    search.warm_up(game)
    ease_of(game, game.start("1"))
    began = time.process_time()
    found, player = fresh_deals(game, deals), checker(game)
    cells = [title(game), f"{(time.process_time() - began) / (len(Level) * deals):.2f} s"]
    for starts in found.values():
        wins = [100 * player.estimate(start, None, player.samples, True).wins for start in starts]
        cells.append(f"{fmean(wins):.1f} ± {stdev(wins) / math.sqrt(deals):.1f}")
    return cells


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)), metavar="[GAME]...")
@click.option("--deals", default=20, show_default=True, type=click.IntRange(2), help="A level.")
def main(games: tuple[str, ...], deals: int) -> None:
    chosen = [game for game in offered_variants() if game.id in games or not games]
    heads = ("Game", "To find one", "Easy", "Medium", "Hard")
    print_table(heads, (row(game, deals) for game in sorted(chosen, key=title)))


if __name__ == "__main__":
    main()
