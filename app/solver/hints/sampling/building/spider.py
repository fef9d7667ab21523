"""Rules of thumb where whole suits are built in the columns, as in Spider."""

from app.solver.engine.board import (
    Board,
    card_at,
    count_of,
    move_of,
    size,
    source_of,
    target_of,
    top,
)
from app.solver.engine.moves import empty_piles, make_move, stock_move
from app.solver.engine.tables import DOWN, EMPTY, NONE, Tables
from app.solver.hints.sampling.building.guide import fits, is_run, run_length
from app.solver.hints.sampling.steps import TURNS_STOCK, rated
from app.solver.jit import Words, inner, lowest_bit, subroutine

# What a card lies on, best first.
_RUN, _OTHER_SUIT, _NOTHING, _MISFIT = range(4)


@subroutine
def rate(tables: Tables, board: Board, steps: Words, listed: int) -> int:
    """Keep the moves that give a card a better place, or a longer run. Those cannot circle."""
    kept = 0
    for index in range(listed):
        move = steps[index]
        source, target, count = source_of(move), target_of(move), count_of(move)
        if not count:
            continue
        card, under = (
            card_at(tables, board, source, count - 1),
            card_at(tables, board, source, count),
        )
        old = _place(tables, source, under, card)
        new = _place(tables, target, top(tables, board, target), card)
        if new < old:
            merit = 20 if new == _NOTHING else 260 if new == _RUN else 160
            merit += 20 * (under >= DOWN) + 24 * (old == _NOTHING)
            if new != _NOTHING:
                merit -= 3 * run_length(tables, board, target)
        elif new == old == _RUN:
            if run_length(tables, board, target) + count <= run_length(tables, board, source):
                continue
            merit = 10
        else:
            continue
        steps[kept] = rated(merit, move)
        kept += 1
    if tables.stock != NONE and size(board, tables.stock):
        steps[kept] = rated(1, TURNS_STOCK)
        kept += 1
    return kept


@inner
def _place(tables: Tables, pile: int, under: int, card: int) -> int:
    if fits(tables, pile, under, card):
        return _RUN if is_run(tables, pile, under, card) else _OTHER_SUIT
    return _NOTHING if under == EMPTY else _MISFIT


@inner
def fill_spaces(tables: Tables, board: Board) -> None:
    """Put a card of the longest column in each space that holds up the deal."""
    while not stock_move(tables, board, empty_piles(tables, board)):
        longest, columns = lowest_bit(tables.dealt_to), tables.dealt_to
        while columns:
            if size(board, lowest_bit(columns)) > size(board, longest):
                longest = lowest_bit(columns)
            columns &= columns - 1
        space = lowest_bit(empty_piles(tables, board) & tables.dealt_to)
        make_move(tables, board, move_of(longest, space, 1))
