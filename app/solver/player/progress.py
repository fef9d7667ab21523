"""The measure that makes hints end: every hinted line raises it, and it cannot rise for ever."""

from typing import NamedTuple

from app.rules.game import Game
from app.rules.goals import cards_done
from app.rules.position import Position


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
