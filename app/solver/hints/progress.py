"""The measure that makes hints end: every hinted line raises it, and it cannot rise for ever."""

from collections.abc import Sequence
from typing import NamedTuple

from app.rules.game import Game
from app.rules.goals import cards_done
from app.rules.position import Position
from app.solver.hints.seen import as_seen


class Progress(NamedTuple):
    # Minus the number of unseen cards.
    sight: int
    # The cards that are where the goal wants them. Unlike a score, a redeal never lowers it.
    gain: int
    score: int = 0


def progress(game: Game, position: Position) -> Progress:
    score = game.score(position)
    gain = score if game.table.hands else cards_done(game.table, position)
    return Progress(-position.unseen_count(), gain, score)


def where_plan_began(game: Game, line: Sequence[Position]) -> Position:
    """The position of the latest progress or, if play has circled since, where that closed."""
    unseen = line[-1].unseen_count()
    first = len(line) - 1
    while first and line[first - 1].unseen_count() == unseen:
        first -= 1
    measures = [progress(game, position) for position in line[first:]]
    since = line[first + measures.index(max(measures)) :]
    visited = set()
    for position in since:
        if (key := game.key(as_seen(position, game.table.pack))) in visited:
            return position
        visited.add(key)
    return since[0]
