"""Rules of thumb where cards move one at a time, as in Florentine."""

from app.solver.engine.board import Board, card_at, count_of, size, source_of, target_of, top
from app.solver.engine.tables import EMPTY, Tables
from app.solver.hints.sampling.building.guide import AND_UP, fits, has, wanted_by
from app.solver.hints.sampling.steps import TURNS_STOCK, rated
from app.solver.jit import Words, count_bits, lowest_bit, subroutine

_CLUBS = 0x1111111111111


@subroutine
def rate(tables: Tables, board: Board, steps: Words, listed: int, sampled: bool) -> int:
    to_home = wanted_by(tables, board, tables.foundations)
    lacking, piles = 0, tables.foundations
    while piles:
        lacking |= tables.lacks[lowest_bit(piles), size(board, lowest_bit(piles))]
        piles &= piles - 1
    kept = 0
    for index in range(listed):
        move = steps[index]
        if not count_of(move):
            steps[kept] = rated(40, TURNS_STOCK)
            return kept + 1
        source, target = source_of(move), target_of(move)
        card, under = top(tables, board, source), card_at(tables, board, source, 1)
        host, from_column = top(tables, board, target), has(tables.columns, source)
        # How many cards must go up before this one.
        lead = count_bits(lacking & _CLUBS << (card & 3) & (1 << card) - 1)
        if has(tables.foundations, source):
            continue
        if has(tables.foundations, target):
            merit = 208 - 2 * (card >> 2)
        elif not has(tables.columns, target):
            if not from_column and source != tables.waste:
                continue
            merit = (30 if from_column else 132) - 14 * lead
        elif host != EMPTY:
            merit = 148 if from_column else 100 if source == tables.waste else 120
            merit += 4 * (host & 3 == card & 3) + 4 * lead
        elif from_column and under == EMPTY:
            continue
        else:
            merit = 110 if from_column else 38 if source == tables.waste else 62
        # In a rollout, a built card moves aside only to let the one under it go up.
        is_built = from_column and fits(tables, source, under, card)
        if sampled and is_built and not has(tables.foundations, target):
            if not has(to_home, under):
                continue
            move |= AND_UP
        steps[kept] = rated(merit, move)
        kept += 1
    return kept
