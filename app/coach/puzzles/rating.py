"""Elo ratings, in which a first try is a match between the player and the puzzle."""

import math
from typing import NamedTuple

from app.coach.puzzles.puzzle import Puzzle
from app.rules.moves import Turn

# The most that one try moves a rating: at first, and once it rests on so many tries.
_FIRST_STEP, _LATER_STEP, _SETTLED = 48, 20, 20


class Rating(NamedTuple):
    points: float = 1200
    tries: int = 0

    def after(self, rival: "Rating", won: bool) -> "Rating":
        """
        >>> Rating().after(Rating(), won=True)
        Rating(points=1224.0, tries=1)
        """
        expected = 1 / (1 + 10 ** ((rival.points - self.points) / 400))
        step = _FIRST_STEP if self.tries < _SETTLED else _LATER_STEP
        return Rating(self.points + step * (won - expected), self.tries + 1)


def first_rating(puzzle: Puzzle) -> float:
    """A guess until it has been tried: random moves are rated 900, and each card adds 100."""
    odds = (1 - puzzle.blind_chance) / puzzle.blind_chance
    cards = sum(not isinstance(move, Turn) for move in puzzle.solution)
    return 900 + 400 * math.log10(odds) + 100 * cards


def shown_change(points: float, change: float | None) -> int | None:
    """In whole points, so that it adds up with the ratings shown before and after."""
    return None if change is None else round(points) - round(points - change)
