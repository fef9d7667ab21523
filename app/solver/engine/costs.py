"""How far a board looks from a win. Costs only order a search, so no proof depends on them.

Each card in a column, cell, reserve or waste has a *place*, by what it lies on, and `FEATURES`.
Its cost is the sum of its features, each times the weight for that place, and its toll there.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.rules.game import Game
from app.solver.engine import MOST_PILES
from app.solver.engine.board import REDEALS, Board, size, wanted_by
from app.solver.engine.moves import equal_piles, ordered_piles
from app.solver.engine.rows import cost_of_rows
from app.solver.engine.tables import DOWN, EMPTY, NONE, UNLIMITED, Tables, piles_in, tables_for
from app.solver.frontier import MIXER
from app.solver.jit import Words, count_bits, dot, inner, lowest_bit, subroutine

PLACES = (
    # In a column: on nothing; built on a card of its suit, or of another; on a higher card that
    # does not take it; on any other.
    *("foot", "suited", "built", "falls", "rises"),
    # In the waste: on a card that would take it in a column, that it would take, or neither.
    *("waste_built", "waste_takes", "waste", "cell"),
    # Not a card's: its weights are for 0 to 3 empty columns, each with 0 to 3 free cells.
    "spaces",
    # Nor is this: its weights are for what `rows.features_of_row` counts.
    "rows",
)
_FOOT, _SUITED, _BUILT, _FALLS, _RISES = range(5)
_WASTE_BUILT, _WASTE_TAKES, _WASTE, _CELL, SPACES, ROWS = range(5, 11)
FEATURES = (
    *("card", "height", "highest", "on_face_down"),
    # Further down its pile: any lower card; how many; any of its suit; cards that would take it;
    # that it would take; that a foundation wants now; that one wants next; its twin.
    *("over_lower", "lower", "over_suit", "hosts", "guests", "wanted", "wanted_next", "twin"),
    # Also there: the next higher card of its suit; no badly placed card; how many of those.
    *("over_next", "on_order", "misfits"),
    # Lower cards of its suit that are not home; that are in the stock; the next higher one is.
    *("waits", "waits_for_stock", "next_in_stock"),
)
_PLACES, _FEATURES = len(PLACES), len(FEATURES)
# A weight of 1 as a whole number.
UNIT = 256
# So many passes have weights of their own.
MOST_PASSES = 3
_MISFITS = 0x7FF << EMPTY
COSTS = np.dtype(
    [
        # The piles whose cards cost anything.
        ("piles", np.int64),
        # By face: the faces that take it; that it takes; that go home sooner; and that must.
        *((name, np.int64, DOWN) for name in ("hosts", "guests", "lower", "suit")),
        # By pile, the card beneath and the card's face.
        ("places", np.uint8, (MOST_PILES, DOWN, DOWN)),
    ],
    align=True,
)
# A record of type COSTS.
Costs = Any
# A row of sums has a cost, a mask of faces with a bit above them for each misfit, and two hashes.
# Each byte of a board has one: a card's for its pile up to it, a size's for the pile, and this one
# for the whole, with the empty piles for its mask.
SUMS, _WHOLE = 4, REDEALS
ALL_PILES, AS_PARENT = -1, -2


class Outlook(NamedTuple):
    """What the foundations and the stock mean for every card, mostly as masks of faces."""

    # The row of the weights, by the size of the stock and the redeals left.
    phase: int
    wanted: int
    wanted_next: int
    not_home: int
    stocked: int


@cache
def costs_for(game: Game) -> Costs:
    tables, costs = tables_for(game), np.zeros(1, COSTS)[0]
    columns, cells = piles_in(tables["columns"]), piles_in(tables["cells"] | tables["reserves"])
    under, face = np.ogrid[:DOWN, :DOWN]
    fits, lower, before = _orders(game)
    costs["guests"], costs["hosts"] = (fits << face).sum(axis=1), (fits << under).sum(axis=0)
    costs["lower"], costs["suit"] = (lower << face).sum(axis=1), (before << face).sum(axis=1)
    costs["places"][columns] = np.select(
        [under == EMPTY, fits & before, fits, lower],
        [_FOOT, _SUITED, _BUILT, _FALLS],
        _RISES,
    )
    costs["places"][cells] = _CELL
    costs["piles"] = tables["columns"] | tables["cells"] | tables["reserves"]
    if (waste := int(tables["waste"])) != NONE and tables["sources"] >> waste & 1:
        costs["places"][waste] = np.select([fits, fits.T], [_WASTE_BUILT, _WASTE_TAKES], _WASTE)
        costs["piles"] |= 1 << waste
    return costs


def _orders(game: Game) -> tuple[NDArray[np.bool_], ...]:
    """By two faces: whether the second is built on the first; goes home sooner; must do so.

    Where foundations go by steps, it is built on a card that follows it on one, goes home sooner
    on average, and must where it comes first on most.
    """
    tables = tables_for(game)
    under, face = np.ogrid[:DOWN, :DOWN]
    are_cards = (under < EMPTY) & (face < EMPTY)
    if not tables["names_homes"]:
        fits = tables["takes"][piles_in(tables["columns"])[0]][under] >> face & 1 == 1
        lower = are_cards & (face // 4 < under // 4)
        return are_cards & fits, lower, lower & (face % 4 == under % 4)
    lacks = tables["lacks"][piles_in(tables["foundations"])]
    heights = (lacks[:, :, None] >> face & 1).sum(axis=1)
    leads = heights[:, :, None] - heights[:, None, :]
    most = 2 * (leads > 0).sum(axis=0) > len(leads)
    return (
        are_cards & (leads == 1).any(axis=0),
        are_cards & (leads.sum(axis=0) > 0),
        are_cards & most,
    )


@subroutine
def outlook_of(tables: Tables, board: Board) -> Outlook:
    wanted = following = homeless = home = stocked = 0
    piles = tables.foundations & tables.targets
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        wanted |= wanted_by(tables, board, pile)
        following |= tables.lacks[pile, board[pile] + 1] & ~tables.lacks[pile, board[pile] + 2]
        homeless |= tables.lacks[pile, 0]
        home |= tables.lacks[pile, 0] & ~tables.lacks[pile, board[pile]]
    stock = 0 if tables.stock == NONE else size(board, tables.stock)
    for index in range(stock):
        stocked |= 1 << (board[np.uint64(tables.start[tables.stock] + index + 1)] & DOWN - 1)
    phases = min(max(tables.passes, 1), MOST_PASSES)
    redeals = min(max(tables.passes - 1 - size(board, REDEALS), 0), phases - 1)
    return Outlook(stock * phases + redeals, wanted, following, homeless & ~home, stocked)


@inner
def features_of(
    costs: Costs, outlook: Outlook, under: int, face: int, beneath: int
) -> tuple[int, ...]:
    lower, suit = costs.lower[np.uint64(face)], costs.suit[np.uint64(face)]
    return (
        *(1, (face >> 2) - 6, int(face >= EMPTY - 4), under >> 6),
        int(beneath & lower != 0),
        count_bits(beneath & lower),
        int(beneath & suit != 0),
        count_bits(beneath & costs.hosts[np.uint64(face)]),
        count_bits(beneath & costs.guests[np.uint64(face)]),
        count_bits(beneath & outlook.wanted),
        count_bits(beneath & outlook.wanted_next),
        beneath >> face & 1,
        (beneath & ~_MISFITS) >> face + 4 & 1,
        int(beneath & _MISFITS == 0),
        count_bits(beneath & _MISFITS),
        count_bits(suit & outlook.not_home),
        count_bits(suit & outlook.stocked),
        outlook.stocked >> face + 4 & 1,
    )


@inner
def place_of(costs: Costs, pile: int, under: int, face: int) -> int:
    return int(costs.places[np.uint64(pile), np.uint64(under & DOWN - 1), np.uint64(face)])


@inner
def with_card(beneath: int, place: int, face: int) -> int:
    misfits = (beneath & _MISFITS) << 1 | 1 << EMPTY if place in (_FALLS, _RISES) else 0
    return beneath | 1 << face | misfits & _MISFITS


@inner
def spaces_of(tables: Tables, empty: int) -> int:
    columns, cells = empty & tables.columns, empty & (tables.cells | tables.reserves)
    return 4 * min(count_bits(columns), 3) + min(count_bits(cells), 3)


@subroutine
def evaluate(
    tables: Tables, costs: Costs, weights: Words, tolls: Words, sums: Words,
    outlook: Outlook, board: Board, parent: Board, changed: int,
) -> tuple[int, int, int]:  # fmt: skip
    """A board's cost, its hash, and that of its family: boards with the same badly placed cards.

    It goes on from the parent's `sums`, in the piles `changed`. For ALL_PILES it starts afresh, and
    for AS_PARENT it also writes the sums.
    """
    cost, empty, hashed, family = sums[_WHOLE, 0], sums[_WHOLE, 1], sums[_WHOLE, 2], sums[_WHOLE, 3]
    piles, rows = costs.piles & (-1 if changed < 0 else changed), outlook.phase * _PLACES
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        start, cards = tables.start[pile], size(board, pile)
        at = np.uint64(start + (min(cards, size(parent, pile)) if changed >= 0 else 0))
        own, beneath, mixed, misfits = sums[at, 0], sums[at, 1], sums[at, 2], sums[at, 3]
        while at < np.uint64(start + cards):
            under, at = int(np.int64(board[at])), at + np.uint64(1)
            face = int(np.int64(board[at])) & DOWN - 1
            place = place_of(costs, pile, under, face)
            features = features_of(costs, outlook, under, face, beneath)
            own += tolls[np.uint64(place), np.uint64(face)]
            own += dot(weights, (rows + place) * _FEATURES, features)
            beneath, mixed = with_card(beneath, place, face), (mixed + face + 1) * MIXER
            if under >= DOWN or _FALLS <= place < _CELL:
                misfits += _mix((under if place <= _RISES else 0) << 6 | face + 1)
            if changed == AS_PARENT:
                _note(sums, int(np.int64(at)), own, beneath, mixed, misfits)
        # Piles that could swap their cards add the same.
        mixed = _mix((mixed ^ mixed >> 32) + equal_piles(tables, board, pile))
        cost, hashed = cost + own - sums[pile, 0], hashed + mixed - sums[pile, 2]
        family, empty = family + misfits - sums[pile, 3], empty & ~(1 << pile) | (not cards) << pile
        if changed == AS_PARENT:
            _note(sums, pile, own, beneath, mixed, misfits)
    if changed == AS_PARENT:
        _note(sums, _WHOLE, cost, empty, hashed, family)
    stock = 0 if tables.stock == NONE else size(board, tables.stock)
    hashed += _mix(stock << 8 | size(board, REDEALS) * (tables.passes != UNLIMITED))
    if tables.names_homes:
        hashed += _mix(_home_sizes(tables, board))
    if tables.row_starts:
        cost += cost_of_rows(tables, board, weights, (rows + ROWS) * _FEATURES)
        family = _mix(ordered_piles(tables, board))
    return cost + weights[(rows + SPACES) * _FEATURES + spaces_of(tables, empty)], hashed, family


@inner
def _home_sizes(tables: Tables, board: Board) -> int:
    """Where a move names its foundation, these do not follow from the cards that are left."""
    sizes, piles = 0, tables.foundations
    while piles:
        sizes = 16 * sizes + size(board, lowest_bit(piles))
        piles &= piles - 1
    return sizes << 16


@inner
def _note(sums: Words, row: int, cost: int, mask: int, hashed: int, family: int) -> None:
    at = np.uint64(row)
    sums[at, 0], sums[at, 1], sums[at, 2], sums[at, 3] = cost, mask, hashed, family


@inner
def _mix(word: int) -> int:
    word *= MIXER
    return word ^ word >> 32
