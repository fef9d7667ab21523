"""The compact table that the compiled code plays on.

Cards are numbered by where they lie, not by their faces: the stock and waste come first, in the
order they are drawn. A `Deal` gives each number its face, so one table serves every sample.
"""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from app.solver.hints.sampling.compiling import compiled, entry_point

# Records of the dtypes below, and arrays of them.
Table = Any
Deal = Any
Records = Any
Ints = NDArray[np.int64]

RUNS, CROSS, SCORPION, STREAKS, PAIRS, ACES_UP = range(6)
NONE = -1
UNLIMITED = 100

_FIELDS = {
    # The first 64 bytes again, for hashing.
    "words": (("i8", 8), 0),
    # For each card in a column, the card under it.
    "under": (("i1", 52), 0),
    "home": (("i1", 4), 52),
    "top": (("i1", 8), 56),
    # Masks of cards: stock and waste; reserve, pyramid or peaks; never shown.
    "hand": ("i8", 64),
    "loose": ("i8", 72),
    "unseen": ("i8", 80),
    # How many cards of the hand are in the waste.
    "drawn": ("i2", 88),
    "redeals_left": ("i2", 90),
    # The card that a streak continues from.
    "last": ("i2", 92),
    # How far the game is from won, in cards.
    "left": ("i2", 94),
    "redeals_made": ("i8", 96),
}
TABLE = np.dtype(cast(Any, _FIELDS), align=True)

DEAL = np.dtype(
    [
        ("family", "i8"),
        ("columns", "i8"),
        ("draw", "i8"),
        ("kings_only", "?"),
        ("stacked_reserve", "?"),
        ("reserve_first", "?"),
        ("clears_hand", "?"),
        # For each rank, the mask of ranks that may follow it in a streak.
        ("neighbours", "i8", 13),
        # For each loose card, the cards that lie over it and beneath it, and the rows beneath it.
        ("covers", "i8", 52),
        ("beneath", "i8", 52),
        ("depth", "i1", 52),
        # Ranks count from the base rank, 0 to 12.
        ("rank", "i1", 52),
        ("suit", "i1", 52),
        # These follow from the faces: see `index_faces`.
        ("card", "i1", (4, 14)),
        ("of_rank", "i8", 13),
        ("guests", "i8", 52),
        ("hosts", "i8", 52),
    ],
    align=True,
)

# Where a move sends its card: a column's number, or one of these. A pair names its other card.
HOME, CENTRE, DRAW = 52, 53, 54
# Where the card comes from: a column's number, or one of these.
FROM_HAND, FROM_LOOSE, FROM_HOME = 8, 9, 10
# The card that the move uncovers goes home too.
AND_UP = 1 << 16
_MERIT_SHIFT = 17
MOST_MOVES = 128


@compiled
def pack(merit: int, card: int, source: int, target: int) -> int:
    """A move. Those of greater merit are greater numbers, and are tried first."""
    return merit << _MERIT_SHIFT | source << 12 | target << 6 | card


@compiled
def unpack(move: int) -> tuple[int, int, int]:
    return move & 63, move >> 12 & 15, move >> 6 & 63


@compiled
def bit(card: int) -> int:
    return 1 << card if card >= 0 else 0


@compiled
def is_red(suit: int) -> bool:
    return suit == 1 or suit == 2


@entry_point
def index_faces(deal: Deal) -> None:
    """Work out which card has each face, and which cards may lie on each."""
    red = 0
    for rank in range(13):
        deal.of_rank[rank] = 0
    for card in range(52):
        deal.card[deal.suit[card], deal.rank[card]] = card
        deal.of_rank[deal.rank[card]] |= bit(card)
        if is_red(deal.suit[card]):
            red |= bit(card)
    for suit in range(4):
        deal.card[suit, 13] = NONE
    for card in range(52):
        rank, suit = deal.rank[card], deal.suit[card]
        guests = deal.of_rank[rank - 1] if rank else 0
        if deal.family == RUNS:
            other_colour = ~red if is_red(suit) else red
            guests &= other_colour
            deal.hosts[card] = deal.of_rank[rank + 1] & other_colour if rank < 12 else 0
        elif deal.family == SCORPION and rank:
            guests = bit(deal.card[suit, rank - 1])
        elif deal.family == PAIRS:
            guests = deal.of_rank[11 - rank] if rank < 12 else 0
        elif deal.family == STREAKS:
            guests = 0
            for other in ((rank + 1) % 13, (rank + 12) % 13):
                if deal.neighbours[rank] >> other & 1:
                    guests |= deal.of_rank[other]
        deal.guests[card] = guests
