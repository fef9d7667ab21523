"""The value of a table: the log odds of a win, as a sum of weights.

It serves games of long rearrangements, which a search finds if it can judge a table at a glance.
"""

from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from app.solver.engine import MOST_CARDS, MOST_PILES
from app.solver.engine.board import REDEALS, Board, card_at, size, top
from app.solver.engine.tables import DOWN, EMPTY, NONE, SUIT, Tables
from app.solver.jit import count_bits, highest_bit, inner, lowest_bit, subroutine
from app.solver.player.learned.relations import Relations
from app.solver.player.learned.steps import UNSEEN, wanted_at_home

# What a run lies on: the next rank in another suit, a lower card, a higher one, an unseen card,
# nothing. A stage is the number of deals to come, or the same once more just after a deal.
_FOOTINGS, _DEALS, _GAPS = 5, 6, 7
SHAPES = {
    # A run's footing, with the stage, with its highest rank, and with the runs on it.
    "footing": (2 * _DEALS, _FOOTINGS),
    "rank": (13, _FOOTINGS),
    "depth": (2, 4, _FOOTINGS),
    "length": (13, 2),
    # A column's unseen cards with its misfits; its top card with those; each unseen card.
    "column": (2, 6, 5),
    "top": (2, 13, 3),
    "unseen": (2 * _DEALS,),
    "spaces": (2 * _DEALS, 4),
    # How many new cards in 13 would find a host; would be one. How many runs could move now.
    "hosts": (2, 14),
    "guests": (2, 14),
    "moves": (2, 5),
    "done": (_DEALS, 9),
    "lacking": (_DEALS, 8),
    "suits": (_DEALS, 4),
    # The rest are for games with foundations. A card's place is a column, a cell, the waste, or the
    # waste of the last pass. Its gap goes with its depth and twin, and with the cards under it.
    "card": (4, _GAPS, 5, 2),
    "blocks": (4, _GAPS, 3, 2),
    "home": (14, _DEALS),
    "stock": (MOST_CARDS + 1, 2),
    "luck": (14,),
}
STARTS = dict(zip(SHAPES, accumulate(map(prod, SHAPES.values()), initial=0), strict=False))
WEIGHTS = sum(map(prod, SHAPES.values()))
_FOOTING, _RANK, _DEPTH, _LENGTH, _COLUMN, _TOP, _UNSEEN, _SPACES, *_REST = STARTS.values()
_HOSTS, _GUESTS, _MOVES, _DONE, _LACKING, _SUITS, _CARD, _BLOCKS, _HOME, _STOCK, _LUCK = _REST

# A file has whole numbers, of this many to one.
UNIT = 100

COLUMNS = np.dtype(
    [
        # By pile: its runs' and its cards' weights, and as bits the ranks on top and free to move.
        *((name, np.float32, MOST_PILES) for name in ("sums", "card_sums")),
        *((name, np.int64, MOST_PILES) for name in ("tops", "loose")),
        # By rank, the unseen cards; then all of them, and what `count_cards` makes of the rest.
        ("unseen", np.int64, 14),
        *((name, np.int64) for name in ("unseen_faces", "lacking", "suits", "count")),
        ("features", np.int32, 8 * MOST_CARDS),
    ],
    align=True,
)
# A record of type COLUMNS.
Columns = Any


def default_weights(has_foundations: bool) -> Any:
    """Before any training, every break in the order and every card still to play is a fault."""
    weights = np.zeros(WEIGHTS, np.float32)
    weights[_FOOTING:_RANK] = np.tile([-0.1, -0.2, -0.2, -0.2, -0.2], 2 * _DEALS)
    weights[_UNSEEN:_SPACES] = -0.1
    weights[_DONE:_LACKING] = 2
    weights[_CARD:_BLOCKS] = np.repeat([-0.05, -0.1, -0.15, -0.15], 10 * _GAPS)
    weights[_STOCK:_LUCK] = np.repeat(-0.05 * np.arange(MOST_CARDS + 1), 2)
    return weights if has_foundations else weights[:_CARD]


@subroutine
def count_cards(tables: Tables, board: Board, columns: Columns) -> None:
    """What holds until a new card is seen: which are unseen, and what the seen ones could build."""
    for rank in range(14):
        columns.unseen[rank] = 0
    seen = ranks = columns.unseen_faces = 0
    for pile in range(tables.piles):
        for depth in range(0 if tables.foundations >> pile & 1 else size(board, pile)):
            card = card_at(tables, board, pile, depth)
            if card & UNSEEN:
                columns.unseen[(card & DOWN - 1) >> 2] += 1
                columns.unseen[13] += 1
                columns.unseen_faces |= 1 << (card & DOWN - 1)
            else:
                seen, ranks = seen | 1 << card, ranks + (1 << (card & ~3))
    columns.lacking = columns.suits = 0
    for rank in range(12):
        columns.lacking += max((ranks >> 4 * rank & 15) - (ranks >> 4 * rank + 4 & 15), 0)
    for suit in range(4):
        columns.suits += count_bits(seen & SUIT << suit) == 13


@subroutine
def log_odds(
    tables: Tables,
    relations: Relations,
    weights: Any,
    board: Board,
    columns: Columns,
    piles: int,
    dealt: bool,
) -> float:
    """Read these columns again, and value the table. `columns.features` gets what was read."""
    stock = 0 if tables.stock == NONE else size(board, tables.stock)
    if tables.dealt_to:
        deals = min((stock + tables.draws - 1) // tables.draws, _DEALS - 1)
    else:
        deals, dealt = min(_DEALS * stock // relations.cards_to_do + (stock > 0), _DEALS - 1), False
    stage, columns.count = deals + _DEALS * dealt, 0
    total, tops, loose, spaces, rest = 0.0, 0, 0, 0, tables.columns
    while rest:
        pile = lowest_bit(rest)
        rest &= rest - 1
        if piles >> pile & 1:
            _read_column(tables, relations, weights, board, columns, pile, stage)
        total += columns.sums[pile]
        tops, loose = tops | columns.tops[pile], loose | columns.loose[pile]
        spaces += size(board, pile) <= dealt
    if tables.foundations & tables.targets:
        total += _ways_home(tables, relations, weights, board, columns, piles, deals, stock)
    hosted = hosting = 0
    for rank in range(13):
        hosted += columns.unseen[rank] * (tops >> rank + 1 & 1)
        hosting += columns.unseen[rank] * (loose << 1 >> rank & 1)
    unseen, done = max(columns.unseen[13], 1), 0
    rest = tables.foundations
    while rest:
        done += board[lowest_bit(rest)] > 0
        rest &= rest - 1
    total += _weigh(weights, columns, _SPACES + 4 * stage + min(spaces, 3))
    total += _weigh(weights, columns, _HOSTS + 14 * dealt + (13 * hosted + unseen // 2) // unseen)
    total += _weigh(weights, columns, _GUESTS + 14 * dealt + (13 * hosting + unseen // 2) // unseen)
    total += _weigh(weights, columns, _MOVES + 5 * dealt + min(count_bits(loose << 1 & tops), 4))
    total += _weigh(weights, columns, _DONE + 9 * deals + done)
    total += _weigh(weights, columns, _LACKING + 8 * deals + min(columns.lacking >> 1, 7))
    return float(total + _weigh(weights, columns, _SUITS + 4 * deals + min(columns.suits, 3)))


@inner
def _weigh(weights: Any, columns: Columns, feature: int) -> Any:
    columns.features[np.uint64(columns.count)] = feature
    columns.count += 1
    return weights[np.uint64(feature)]


@inner
def _read_column(
    tables: Tables,
    relations: Relations,
    weights: Any,
    board: Board,
    columns: Columns,
    pile: int,
    stage: int,
) -> None:
    """A card that has just been dealt is left out, since the stage tells of it."""
    dealt = int(stage >= _DEALS)
    depth = dealt & (size(board, pile) > 0)
    card = card_at(tables, board, pile, depth)
    first, total, runs, misfits, length = card, np.float32(0), 0, 0, 0
    columns.tops[pile] = int(card < EMPTY) << (card >> 2 & 15)
    columns.loose[pile] = 0
    while card < EMPTY:
        depth += 1
        under = card_at(tables, board, pile, depth)
        below = np.uint64(min(under, EMPTY))
        if relations.links[below] >> card & 1:
            length += 1
        else:
            footing = 4 if under == EMPTY else 3 if under > EMPTY else 1 + (under > card)
            footing *= not relations.fits[below] >> card & 1
            total += _weigh(weights, columns, _FOOTING + _FOOTINGS * stage + footing)
            total += _weigh(weights, columns, _RANK + _FOOTINGS * (card >> 2) + footing)
            total += _weigh(
                weights, columns, _DEPTH + _FOOTINGS * (4 * dealt + min(runs, 3)) + footing
            )
            if length:
                total += _weigh(weights, columns, _LENGTH + 2 * min(length, 12) + (card >= 48))
            columns.loose[pile] |= int(not runs and footing > 0) << (card >> 2)
            runs, misfits, length = runs + 1, misfits + (0 < footing < 4), 0
        card = under
    unseen = size(board, pile) - depth
    for _ in range(unseen):
        total += _weigh(weights, columns, _UNSEEN + stage)
    total += _weigh(weights, columns, _COLUMN + 5 * (6 * dealt + min(unseen, 5)) + min(misfits, 4))
    if first < EMPTY:
        total += _weigh(weights, columns, _TOP + 3 * (13 * dealt + (first >> 2)) + min(misfits, 2))
    columns.sums[pile] = total


@inner
def _ways_home(
    tables: Tables,
    relations: Relations,
    weights: Any,
    board: Board,
    columns: Columns,
    piles: int,
    deals: int,
    stock: int,
) -> float:
    """The part of the value that looks at the foundations."""
    wanted, fitting, total = wanted_at_home(tables, board), 0, 0.0
    has_pass = size(board, REDEALS) + 1 < tables.passes
    for pile in range(tables.piles):
        if tables.foundations >> pile & 1:
            total += _weigh(weights, columns, _HOME + _DEALS * size(board, pile) + deals)
        elif pile != tables.stock:
            if piles & (1 << pile | tables.foundations):
                place = 3 - has_pass if pile == tables.waste else 1 - (tables.columns >> pile & 1)
                _read_cards(tables, weights, board, columns, pile, place, wanted)
            total += columns.card_sums[pile]
            if tables.columns >> pile & 1:
                fitting |= relations.fits[min(top(tables, board, pile), EMPTY)]
    unseen = columns.unseen_faces
    luck = 13 * count_bits(unseen & (wanted | fitting)) // max(count_bits(unseen), 1)
    total += _weigh(weights, columns, _LUCK + luck)
    return float(total + _weigh(weights, columns, _STOCK + 2 * stock + has_pass))


@inner
def _read_cards(
    tables: Tables,
    weights: Any,
    board: Board,
    columns: Columns,
    pile: int,
    place: int,
    wanted: int,
) -> None:
    total, beneath, under = np.float32(0), 0, EMPTY
    height = size(board, pile) - (top(tables, board, pile) > EMPTY)
    for index in range(height):
        card = card_at(tables, board, pile, size(board, pile) - 1 - index)
        if card > EMPTY:
            continue
        lower = SUIT << (card & 3) & (2 << card) - 1
        gap = min(card - highest_bit(wanted & lower | 1) >> 2, 9)
        kind = _GAPS * place + min(gap, 4) + (gap > 5) + (gap > 8)
        depth, has_twin = min(highest_bit(height - index), 4), columns.unseen_faces >> card & 1
        total += _weigh(weights, columns, _CARD + 10 * kind + 2 * depth + has_twin)
        blocked = min(count_bits(beneath & lower & ~(1 << card)), 2)
        total += _weigh(
            weights, columns, _BLOCKS + 6 * kind + 2 * blocked + (card >> 2 > under >> 2)
        )
        beneath, under = beneath | 1 << card, card
    columns.card_sums[pile] = total
