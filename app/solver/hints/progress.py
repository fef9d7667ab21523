"""The measure that makes hints end: every hinted line raises it, and it cannot rise for ever."""

from collections.abc import Sequence
from typing import NamedTuple

from app.rules.game import Game
from app.rules.position import Position
from app.solver.hints.seen import as_seen


class Progress(NamedTuple):
    # Minus the number of unseen cards.
    sight: int
    gain: int


def progress(game: Game, position: Position) -> Progress:
    # Scores can fall at a redeal, so cards at home count where there is a home.
    gain = game.home_count(position) if game.foundations else game.score(position)
    return Progress(-position.unseen_count(), gain)


def where_plan_began(game: Game, line: Sequence[Position]) -> Position:
    """The position of the latest progress or, if play has circled since, where that closed."""
    measures = [progress(game, position) for position in line]
    since = line[measures.index(max(measures)) :]
    visited = set()
    for position in since:
        if (key := game.key(as_seen(position))) in visited:
            return position
        visited.add(key)
    return since[0]
