"""Where the seen cards of a board lie, as masks of faces. Only changed piles are read again."""

from typing import Any

import numpy as np

from app.solver.engine import MOST_CARDS, MOST_PILES
from app.solver.engine.board import REDEALS, Board, card_at, size, top
from app.solver.engine.moves import empty_piles
from app.solver.engine.tables import DOWN, EMPTY, NONE, UNLIMITED, Tables
from app.solver.jit import inner, lowest_bit, subroutine
from app.solver.player.learned.relations import Relations
from app.solver.player.learned.steps import UNSEEN, hand_card, is_stock_unseen, wanted_at_home

# The seen cards; the top one; those that need a host and are free to move; those of them that lie
# on an unseen card; those that need a host and cannot move; the unseen ones, which together are no
# secret. Then numbers: unseen cards, breaks in the order, and the cards in the top run.
_MASKS = ("faces", "tops", "loose", "lids", "stuck", "unseen")
PILE = np.dtype([(name, np.int64) for name in (*_MASKS, "hidden", "breaks", "run")])
SUMMARY = np.dtype(
    [
        ("piles", PILE, MOST_PILES),
        # Of all the piles together, but for the hand's seen cards. `twice` are the faces in two.
        *((name, np.int64) for name in (*_MASKS, "twice", "hidden", "empty")),
        # What the foundations take, and what the other piles that hold a card do.
        *((name, np.int64) for name in ("wanted", "fitting")),
        # The seen cards of the stock and waste; those that turning shows; redeals left, 3 for any.
        *((name, np.int64) for name in ("hand", "in_reach", "passes")),
        # The hand's cards by their place in a draw of the next pass, and those before each index.
        ("beats", np.int64, 3),
        ("earlier", np.int64, MOST_CARDS + 1),
    ],
    align=True,
)
# A record of type SUMMARY.
Summary = Any


@subroutine
def summarize(
    tables: Tables, relations: Relations, board: Board, summary: Summary, changed: int
) -> None:
    empty = summary.empty = empty_piles(tables, board)
    hand = 0 if tables.stock == NONE else 1 << tables.stock
    hand |= 0 if tables.waste == NONE else 1 << tables.waste
    in_play = (1 << tables.piles) - 1 & ~relations.gone
    piles = changed & in_play & ~hand
    while piles:
        _read_pile(tables, relations, board, summary, lowest_bit(piles))
        piles &= piles - 1
    if changed & hand:
        _read_hand(tables, relations, board, summary)
    faces = tops = loose = lids = stuck = unseen = twice = hidden = fitting = 0
    piles = in_play & ~empty
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        one = summary.piles[np.uint64(pile)]
        twice |= faces & one.faces
        faces, tops, loose = faces | one.faces, tops | one.tops, loose | one.loose
        lids, stuck, unseen = lids | one.lids, stuck | one.stuck, unseen | one.unseen
        hidden += one.hidden
        fitting |= tables.takes[np.uint64(pile), top(tables, board, pile) & DOWN - 1]
    summary.faces, summary.tops, summary.loose, summary.lids = faces, tops, loose, lids
    summary.stuck, summary.unseen, summary.twice, summary.hidden = stuck, unseen, twice, hidden
    summary.wanted, summary.fitting = wanted_at_home(tables, board), fitting


@inner
def _read_pile(
    tables: Tables, relations: Relations, board: Board, summary: Summary, pile: int
) -> None:
    faces = loose = lids = stuck = unseen = hidden = breaks = run = 0
    under, lifts = top(tables, board, pile), not relations.over[pile] & ~summary.empty
    one = summary.piles[pile]
    one.tops = int(lifts and under < EMPTY) << (under & DOWN - 1)
    for depth in range(size(board, pile)):
        card, under = under, card_at(tables, board, pile, depth + 1)
        bit, below = 1 << (card & DOWN - 1), np.uint64(min(under, EMPTY))
        if card > EMPTY:
            unseen, hidden, lifts = unseen | bit, hidden + 1, False
            continue
        faces, run = faces | bit, run + (not breaks)
        if not relations.links[below] & bit:
            needs = bit * (under != EMPTY or relations.hosts[np.uint64(card)] != 0)
            loose, stuck = loose | needs * lifts, stuck | needs * (not lifts)
            lids |= bit * (lifts and under > EMPTY)
            breaks += 1
        lifts &= tables.carries[pile, below] & bit != 0
    one.faces, one.loose, one.lids, one.stuck, one.unseen = faces, loose, lids, stuck, unseen
    one.hidden, one.breaks, one.run = hidden, breaks, run


@inner
def _read_hand(tables: Tables, relations: Relations, board: Board, summary: Summary) -> None:
    stock, unseen = tables.stock, 0
    if stock != NONE:
        for depth in range(size(board, stock) if is_stock_unseen(tables, board) else 0):
            card = card_at(tables, board, stock, depth)
            unseen |= (card >> 7) << (card & DOWN - 1)
        summary.piles[stock].unseen = unseen
    passes = min(tables.passes - 1 - size(board, REDEALS), 2)
    summary.passes = 3 if tables.passes == UNLIMITED else passes
    summary.beats[0] = summary.beats[1] = summary.beats[2] = summary.hand = summary.in_reach = 0
    if tables.waste == NONE or relations.top_only:
        return
    cut, draws = size(board, tables.waste), tables.draws
    known = cut + size(board, stock)
    known = cut + (tables.sources >> stock & 1) if unseen else known
    hand = in_reach = beat = bit = 0
    shown = cut - 1 if cut else draws - 1
    for index in range(known):
        summary.earlier[np.uint64(index)] = hand
        card = hand_card(tables, board, index)
        bit = int(not card & UNSEEN) << (card & DOWN - 1)
        hand |= bit
        summary.beats[np.uint64(min(beat, 2))] |= bit
        beat = (beat + 1) * (beat + 1 < draws)
        if index == shown:
            in_reach, shown = in_reach | bit, shown + draws
    if summary.passes:
        in_reach |= summary.beats[min(draws, 3) - 1]
    summary.hand, summary.in_reach = hand, in_reach | bit
