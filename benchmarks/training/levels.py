"""The `levels` entries of a game's file: the least ease of an Easy deal, and the most of a Hard."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

from app.deals.grading import ease_of, is_winnable
from app.rules.game import Game
from app.solver.player.interface import NEAR_MISS

_EASY_SHARE, _HARD_SHARE = 0.1, 0.2


def levels(variants: Sequence[Game], deals: int) -> Iterator[Any]:
    """From so many of the first winnable numbered deals. Variants with one table share an entry."""
    for game in variants:
        alike = [other for other in variants if other.table == game.table]
        if game is alike[0]:
            eases = sorted(islice(_eases(game), deals))
            easy, hard = (eases[round(share * deals)] for share in (1 - _EASY_SHARE, _HARD_SHARE))
            yield {"variants": alike, "easy": float(f"{easy:.4g}"), "hard": float(f"{hard:.4g}")}


def _eases(game: Game) -> Iterator[float]:
    for start in map(game.start, map(str, count(1))):
        # Only a try that won is worth more than a near miss.
        if (ease := ease_of(game, start)) > NEAR_MISS or is_winnable(game, start):
            yield ease
