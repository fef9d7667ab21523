"""Games that the hints have played. Several benchmarks look at the same ones."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.moves import Move, parse_move
from app.rules.options import parse_options
from app.rules.position import Position
from app.solver.hints.effort import Effort
from app.solver.hints.players import follow_hints

# Neighbouring positions say much the same, so only one in so many is looked at.
STRIDE = 16

keep_option = click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder that keeps one player's games for the next run.",
)


class Sight(NamedTuple):
    """A position with unseen cards, in a game that the hints played."""

    deal: int
    position: Position
    won: bool


def game_named(variant: str) -> Game:
    name, *options = variant.split()
    return game_for(name, parse_options(options))


def line_of(game: Game, start: Position, moves: Iterable[Move]) -> list[Position]:
    """With `safe` autoplay."""
    line = [run_autoplay(game, start, Autoplay.SAFE)[0]]
    for move in moves:
        line.append(run_autoplay(game, game.play(line[-1], move), Autoplay.SAFE)[0])
    return line


def hinted_line(
    game: Game, deal: int, keep: Path | None = None, effort: Effort = Effort.FULL
) -> list[Position]:
    (start,) = line_of(game, game.start(str(deal)), ())
    kept = kept_games(game, keep) if keep else {}
    if deal not in kept:
        kept[deal] = follow_hints(game, start, Autoplay.SAFE, effort)
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            with (keep / f"{game}.txt").open("a") as file:
                print(deal, *kept[deal], file=file)
    return line_of(game, start, kept[deal])


@cache
def kept_games(game: Game, folder: Path) -> dict[int, list[Move]]:
    """A variant's file has a line for each deal: its number, and the moves."""
    path = folder / f"{game}.txt"
    rows = map(str.split, path.read_text().splitlines() if path.exists() else ())
    return {int(deal): list(map(parse_move, moves)) for deal, *moves in rows}


def sights(game: Game, deals: range, keep: Path | None) -> Iterator[Sight]:
    for deal in deals if game.start("1").has_unseen else ():
        line = hinted_line(game, deal, keep)
        for position in line[deal % STRIDE :: STRIDE]:
            if position.has_unseen and not game.is_over(position):
                yield Sight(deal, position, game.is_won(line[-1]))
