"""Rules of thumb where any face-up card moves with all that lies on it: Yukon and Scorpion."""

from app.solver.engine.board import ACES, Board, card_at, count_of, size, source_of, target_of
from app.solver.engine.tables import DOWN, EMPTY, Tables
from app.solver.hints.sampling.building.guide import AND_UP, fits, has, wanted_by
from app.solver.hints.sampling.steps import TURNS_STOCK, rated
from app.solver.jit import Words, lowest_bit, subroutine


@subroutine
def rate(tables: Tables, board: Board, steps: Words, listed: int, empty: int) -> int:
    to_home = wanted_by(tables, board, tables.foundations)
    # The faces that could move to a card of their own, if one were free.
    loose, columns = 0, tables.columns
    while columns:
        column = lowest_bit(columns)
        columns &= columns - 1
        count, card = 1, card_at(tables, board, column, 0)
        while card < EMPTY:
            under = card_at(tables, board, column, count)
            loose |= (not fits(tables, column, under, card)) << card
            count, card = count + 1, under
    kept = 0
    for index in range(listed):
        move = steps[index]
        source, target, count = source_of(move), target_of(move), count_of(move)
        if not count:
            steps[kept] = rated(1, TURNS_STOCK)
            return kept + 1
        card, under = (
            card_at(tables, board, source, count - 1),
            card_at(tables, board, source, count),
        )
        goes_up, to_space = has(tables.foundations, target), has(empty, target)
        merit = 24 if goes_up else 32 if to_space else 40
        if has(tables.foundations, source):
            continue
        if fits(tables, source, under, card):
            if not goes_up:
                if not has(to_home, under):
                    continue
                merit, move = 10, move | AND_UP
        elif under == EMPTY:
            if to_space and not goes_up and has(tables.alike[source], target):
                continue
            merit += 26
        elif under & DOWN:
            merit += 40 + 4 * (size(board, source) - count) * (tables.foundations != 0)
        elif has(to_home, under):
            merit += 20
        elif under < ACES:
            # An Ace left on top takes nothing, and so shuts its column.
            merit -= 20
        elif not tables.takes[source, under] & loose:
            merit -= 16
        steps[kept] = rated(merit, move)
        kept += 1
    return kept
