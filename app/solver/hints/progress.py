"""The measure that makes hints end: every hinted line raises it, and it cannot rise for ever."""

from typing import NamedTuple

from app.rules.game import Game
from app.rules.position import Position


class Progress(NamedTuple):
    won: bool
    # Minus the number of unseen cards.
    sight: int
    gain: int


def progress(game: Game, position: Position) -> Progress:
    # Scores can fall at a redeal, so cards at home count where there is a home.
    gain = game.home_count(position) if game.foundations else game.score(position)
    return Progress(
        game.is_over(position) and game.is_won(position), -position.unseen_count(), gain
    )
