"""How a second simple player fares at each level.

The deals are fresh secret seeds, graded as a server grades them.
"""

import time

import click

from app.deals.grading import level_of, warm_up
from app.deals.level_bars import BARS
from app.deals.supply import variants_kept_ready
from app.levels import Level
from app.play.dealing import secret_seed
from app.rules.game import Game
from app.rules.games import GAMES
from app.rules.position import Position
from benchmarks.second_players import second_players_wins
from benchmarks.solver import print_table, title


def fresh_deals(game: Game, each: int) -> dict[Level, list[Position]]:
    found: dict[Level, list[Position]] = {level: [] for level in Level}
    while wanted := [level for level in Level if len(found[level]) < each]:
        start = game.start(secret_seed())
        if level := level_of(game, start, wanted):
            found[level].append(start)
    return found


def in_words(ease: int, wins: str, states: str) -> str:
    return f"{wins} {ease / 10:g}%" if ease >= 0 else f"{states} {-ease:,} states"


def row(game: Game, deals: int, tries: int) -> list[str]:
    warm_up(game)
    began = time.process_time()
    found = fresh_deals(game, deals)
    seconds = (time.process_time() - began) / (3 * deals)
    results = [[second_players_wins(game, s, tries) for s in found[level]] for level in Level]
    wins = [sum(won for won, _ in result) for result in results]
    made = sum(tried for _, tried in results[0])
    easy, hard = BARS[repr(game)]
    return [
        title(game),
        in_words(easy, "≥", "any win, or ≤"),
        in_words(hard, "≤", "no win, and ≥"),
        f"{seconds:.2f} s",
        *(f"{won / made:.1%}" if won else "0" for won in wins),
        f"{wins[0]} : {wins[-1]}",
    ]


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)), metavar="[GAME]...")
@click.option("--deals", default=12, show_default=True, help="Of each level.")
@click.option("--tries", default=10, show_default=True, help="At each deal.")
def main(games: tuple[str, ...], deals: int, tries: int) -> None:
    chosen = [game for game in variants_kept_ready() if game.id in games or not games]
    print_table(
        (
            "Game",
            "Easy is",
            "Hard is",
            "To find one",
            "Easy",
            "Medium",
            "Hard",
            "Wins, Easy : Hard",
        ),
        (row(game, deals, tries) for game in sorted(chosen, key=title)),
    )


if __name__ == "__main__":
    main()
