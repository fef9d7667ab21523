"""The compact table of a clearing game.

Cards are numbered by where they lie, not by their faces: the waste and stock come first, in the
order they are drawn. A `Deal` gives each number its face, so one table serves every sample.
"""

from typing import Any, cast

import numpy as np

from app.solver.hints.sampling.styles import Policy
from app.solver.jit import inner

# Records of the types below.
Table = Any
Deal = Any

STREAKS, PAIRS, ACES_UP = map(int, (Policy.STREAKS, Policy.PAIRS, Policy.ACES_UP))
NONE = -1

_FIELDS = {
    # All the bytes again, for copying and hashing.
    "words": (("i8", 12), 0),
    # In Aces Up: for each card the card under it, and for each column its top card.
    "under": (("i1", 52), 0),
    "top": (("i1", 4), 52),
    # Masks of cards: stock and waste; the tableau of the other games; never shown.
    "hand": ("i8", 56),
    "loose": ("i8", 64),
    "unseen": ("i8", 72),
    # How many cards of the hand are in the waste.
    "drawn": ("i4", 80),
    "redeals_left": ("i4", 84),
    # The card that a streak continues from.
    "last": ("i4", 88),
    # How far the game is from won, in cards.
    "left": ("i4", 92),
}
TABLE = np.dtype(cast(Any, _FIELDS), align=True)

DEAL = np.dtype(
    [
        ("policy", "i8"),
        ("clears_hand", "?"),
        # The cards that are unseen in the first position.
        ("unseen", "i8"),
        # For each rank, the mask of ranks that follow it in a streak, or that pair with it.
        ("neighbours", "i8", 13),
        # For each loose card, the cards that lie over it and beneath it, and the rows beneath it.
        ("covers", "i8", 52),
        ("beneath", "i8", 52),
        ("depth", "i1", 52),
        # Ranks count from 0.
        ("rank", "i1", 52),
        ("suit", "i1", 52),
        # These follow from the ranks: the cards of each rank, and of its neighbours.
        ("of_rank", "i8", 13),
        ("beside_rank", "i8", 13),
        ("order", "i1", 52),
    ],
    align=True,
)

# A step sends a card to a column, to its partner's number, or away alone.
AWAY = 52


@inner
def step_of(card: int, source: int, target: int) -> int:
    return source << 12 | target << 6 | card


@inner
def parts_of(step: int) -> tuple[int, int, int]:
    return step & 63, step >> 12 & 15, step >> 6 & 63


@inner
def bit(card: int) -> int:
    return 1 << card if card >= 0 else 0


@inner
def matches(deal: Deal, card: int) -> int:
    """The cards that follow this one in a streak, or pair with it."""
    return int(deal.beside_rank[deal.rank[card]])
