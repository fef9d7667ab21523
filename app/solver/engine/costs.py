"""How far a board looks from a win. Costs only order a search, so no proof depends on them."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from app.rules.game import Game
from app.solver.engine import MOST_PILES
from app.solver.engine.board import Board, size
from app.solver.engine.tables import DOWN, EMPTY, Tables, piles_in, tables_for
from app.solver.jit import Words, count_bits, inner


class Weights(NamedTuple):
    """What a card adds to the cost, by where it lies. A card's *height* is 0 for an Ace."""

    # In a column, and more for each height under a King's.
    card: float = 0
    low: float = 0
    # More, by what it lies on: nothing; a card that takes it but cannot move with it; a card that
    # does not take it, and more if that one is no higher; a face-down card.
    foot: float = 0
    low_foot: float = 0
    fit: float = 0
    misfit: float = 0
    rise: float = 0
    down: float = 0
    # More for a misfit: for each height under a King's; if no card takes it; for each card further
    # down that would.
    low_misfit: float = 0
    stranded: float = 0
    buries_host: float = 0
    # More, if it lies anywhere above a lower card; for each such card; above one of its own suit.
    buries: float = 0
    buries_each: float = 0
    buries_suit: float = 0
    # The share of those three that a card pays when it is built on the one under it.
    built: float = 1
    # For a column's first misfit. Each further one adds `fade` times what the last did.
    mess: float = 0
    fade: float = 0.5
    # In a cell or a reserve.
    cell: float = 0
    # In the waste, as in a column.
    waste: float = 0
    waste_low: float = 0
    waste_built: float = 0
    waste_buries: float = 0
    waste_buries_each: float = 0
    waste_buries_suit: float = 0
    waste_buries_host: float = 0
    # Boards with the same misfits are a family, of which a beam takes few. Whether the cards in
    # the waste must be the same too.
    waste_family: bool = False


# A sum of terms has the cost in sixteenths, the number of misfits above that, and then their hash.
FRACTION_BITS, _COST_BITS, HASH_SHIFT = 4, 24, 32
_KINDS = _FREE, _COLUMN, _CELL, _WASTE = range(4)
COSTS = np.dtype(
    [
        ("kind", np.int64, MOST_PILES),
        ("hosts", np.int64, DOWN),
        # By the pile's kind, the card beneath and the card's face: a term, and the four weights
        # for what it buries.
        ("terms", np.int64, (len(_KINDS), 2 * DOWN, DOWN)),
        ("burying", np.int16, (len(_KINDS), 2 * DOWN, DOWN, 4)),
        ("mess", np.int64, 2 * DOWN),
    ],
    align=True,
)
# A record of type COSTS.
Costs = Any


@lru_cache(maxsize=32)
def costs_for(game: Game, weights: Weights) -> Costs:
    tables, costs = tables_for(game), np.zeros(1, COSTS)[0]
    columns = piles_in(tables["columns"])
    costs["kind"][piles_in(tables["cells"] | tables["reserves"])] = _CELL
    costs["kind"][columns] = _COLUMN
    if tables["waste"] >= 0 and (tables["to_discard"] or tables["to_clear"] >> tables["waste"] & 1):
        costs["kind"][tables["waste"]] = _WASTE

    under, face = np.ogrid[: 2 * DOWN, :DOWN]
    is_down, is_foot, below = under >= DOWN, under == EMPTY, 12 - face // 4
    fits = (tables["takes"][columns[0]][under % DOWN] >> face & 1 == 1) & ~is_foot
    carried = tables["carries"][columns[0]][under % DOWN] >> face & 1 == 1
    misfits = ~fits & ~is_foot
    hosts = (fits[:EMPTY] << under[:EMPTY]).sum(axis=0)
    costs["hosts"], w = hosts, weights

    in_column = (
        (w.card + w.low * below + w.down * is_down)
        + is_foot * (w.foot + w.low_foot * below)
        + (fits & ~carried) * w.fit
        + misfits * (w.misfit + w.low_misfit * below + w.stranded * (hosts == 0))
        + misfits * (w.rise * (face // 4 >= under % DOWN // 4))
    )
    hashes = np.random.default_rng(0).integers(1 << 23, size=fits.shape) * (misfits | is_down)
    terms, burying = costs["terms"], costs["burying"]
    terms[_COLUMN] = _fixed(in_column) + (misfits << _COST_BITS) + (hashes << HASH_SHIFT)
    terms[_CELL] = _fixed(w.cell)
    terms[_WASTE] = _fixed(w.waste + w.waste_low * below + w.waste_built * fits)
    if w.waste_family:
        terms[_WASTE] += np.random.default_rng(0).integers(1 << 23, size=DOWN) << HASH_SHIFT
    buries = np.array([w.buries, w.buries_each, w.buries_suit, w.buries_host])
    burying[_COLUMN] = _fixed(buries)
    burying[_COLUMN][fits] = _fixed(buries * (w.built, w.built, w.built, 0))
    burying[_WASTE] = _fixed(
        (w.waste_buries, w.waste_buries_each, w.waste_buries_suit, w.waste_buries_host)
    )
    costs["mess"][1:] = _fixed(np.cumsum(w.mess * w.fade ** np.arange(2 * DOWN - 1.0)))
    return costs


def _fixed(weights: ArrayLike) -> Words:
    return np.rint(np.multiply(weights, 1 << FRACTION_BITS)).astype(np.int64)


@inner
def pile_cost(
    tables: Tables, costs: Costs, board: Board, pile: int, kept: int, sums: Words, note: bool
) -> int:
    """A pile's cost in sixteenths, going on from what `sums` says of its `kept` lowest cards.

    For each byte of the board, `sums` has the sum and the faces so far. `note` writes them.
    """
    kind, start = costs.kind[pile], tables.start[pile]
    if kind == _FREE:
        return 0
    total, beneath = sums[start + kept, 0], sums[start + kept, 1]
    for at in range(start + kept + 1, start + size(board, pile) + 1):
        place = np.uint64(at)
        under, face = board[np.uint64(at - 1)], board[place] & DOWN - 1
        row = np.uint64(kind), under, np.uint64(face)
        weights, lower = costs.burying[row], beneath & (1 << (face & ~3)) - 1
        total += costs.terms[row] + weights[0] * (lower != 0) + weights[1] * count_bits(lower)
        total += weights[2] * (lower & 0x1111111111111 << (face & 3) != 0)
        total += weights[3] * count_bits(beneath & costs.hosts[np.uint64(face)])
        beneath |= 1 << face
        if note:
            sums[place, 0], sums[place, 1] = total, beneath
    misfits = total + (1 << _COST_BITS - 1) >> _COST_BITS & 127
    return int(total - (misfits << _COST_BITS) + costs.mess[misfits])
