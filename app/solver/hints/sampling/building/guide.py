"""What the rules of thumb know beside the engine's tables, and the questions that they share."""

from typing import Any

import numpy as np

from app.solver.engine import MOST_CARDS, MOST_PILES
from app.solver.engine.board import Board, card_at, top
from app.solver.engine.moves import move_home
from app.solver.engine.tables import DOWN, EMPTY, NONE, Tables
from app.solver.hints.sampling.building.trained.merits import SHAPE
from app.solver.hints.sampling.styles import Weights
from app.solver.jit import inner, lowest_bit

_FLAGS = ("trained", "thrifty", "has_twins", "kings_only", "stock_unseen", "leaves_waste")
GUIDE = np.dtype(
    [
        *((name, np.int64) for name in ("policy", "unseen", *_FLAGS, *Weights._fields)),
        # The reserves that are dealt as a pile, so that playing a card brings up another.
        ("stacked", np.int64),
        # By face: the faces that it can be built on.
        ("hosts", np.int64, DOWN),
        # By pile: the size at which it shows an unseen card, or NONE.
        ("shows_at", np.int64, MOST_PILES),
        # Where on a board the unseen cards lie, and their faces in the present sample.
        ("places", np.int64, MOST_CARDS),
        ("faces", np.uint8, MOST_CARDS),
        ("merits", np.int16, SHAPE),
    ],
    align=True,
)
# A record of type GUIDE.
Guide = Any

# The face of an unseen card outside a sample. It takes nothing, and goes nowhere.
BLANK = DOWN - 1
KING_HEIGHT = 12

# A step is a move of the engine, with a number of turns of the stock before it.
TURNS_SHIFT = 20
MOVE_MASK = (1 << TURNS_SHIFT) - 1
# The card that the move uncovers goes to its foundation too.
AND_UP = 1 << 30


@inner
def turns_of(step: int) -> int:
    return step >> TURNS_SHIFT & 255


@inner
def has(mask: int, member: int) -> bool:
    return mask >> member & 1 != 0


@inner
def fits(tables: Tables, pile: int, under: int, card: int) -> bool:
    """Whether the card is built on a face-up card that takes it."""
    return under < EMPTY and has(tables.takes[pile, under], card)


@inner
def is_run(tables: Tables, pile: int, under: int, card: int) -> bool:
    return fits(tables, pile, under, card) and has(tables.carries[pile, under], card)


@inner
def run_length(tables: Tables, board: Board, pile: int) -> int:
    """How many of the top cards of a pile, which has some, are built and move together."""
    count, card, under = 1, top(tables, board, pile), card_at(tables, board, pile, 1)
    while is_run(tables, pile, under, card):
        count, card, under = count + 1, under, card_at(tables, board, pile, count + 1)
    return count


@inner
def wanted_by(tables: Tables, board: Board, piles: int) -> int:
    faces = 0
    while piles:
        faces |= tables.takes[lowest_bit(piles), top(tables, board, lowest_bit(piles))]
        piles &= piles - 1
    return faces


@inner
def first_taker(tables: Tables, board: Board, piles: int, card: int) -> int:
    while piles:
        pile = lowest_bit(piles)
        if has(tables.takes[pile, top(tables, board, pile)], card):
            return pile
        piles &= piles - 1
    return NONE


@inner
def move_up(tables: Tables, board: Board, faces: int) -> int:
    """A move to a foundation of one of these wanted faces, from where autoplay takes; or 0."""
    sources = tables.safe_sources if faces else 0
    while sources:
        if has(faces, top(tables, board, lowest_bit(sources))):
            return move_home(tables, board, lowest_bit(sources))
        sources &= sources - 1
    return 0
