"""How good a Spider table is for the next new card, and the moves that can make it better."""

from app.solver.engine.board import Board, card_at, count_of, size, source_of, target_of, top
from app.solver.engine.tables import DOWN, EMPTY, Tables
from app.solver.hints.sampling.building.guide import BLANK, KING_HEIGHT, fits, is_run
from app.solver.jit import Words, count_bits, inner, lowest_bit, subroutine

# Each is about what it takes from the log odds of a win with two suits, in hundredths.
_FACE_DOWN = 11
# A card on anything but the next of its suit, or on nothing.
_BREAK = 14
# For each of a column's first three misfits or face-down cards, so that short ones go first.
_MESS = 3
_NO_SPACE = 34
_ACE_ON_TOP, _KING_ON_FACE_DOWN = 4, 5
# A rank of new card that no top card would take, and one that would take no loose run.
_NO_HOST, _NO_GUEST = 13, 11
_RANKS = 12


@subroutine
def disorder(tables: Tables, board: Board) -> int:
    """The sum of a table's faults. A card that has just been dealt, and is unseen, is left out."""
    total = top_ranks = loose_ranks = 0
    has_space, columns = False, tables.columns
    while columns:
        column = lowest_bit(columns)
        columns &= columns - 1
        has_space |= not size(board, column)
        depth = int(top(tables, board, column) == BLANK)
        card, misfits, is_top_run = card_at(tables, board, column, depth), 0, True
        if card < EMPTY:
            top_ranks |= 1 << (card >> 2)
            total += _ACE_ON_TOP * (card >> 2 == 0)
        else:
            depth = 0
        while card < EMPTY:
            depth += 1
            under = card_at(tables, board, column, depth)
            if not is_run(tables, column, under, card):
                is_loose = not fits(tables, column, under, card)
                loose_ranks |= (is_top_run and is_loose) << (card >> 2)
                misfits, is_top_run = misfits + (is_loose and under < EMPTY), False
                total += _KING_ON_FACE_DOWN * (card >> 2 == KING_HEIGHT) if under & DOWN else _BREAK
            card = under
        face_down = size(board, column) - depth
        total += _FACE_DOWN * face_down + _MESS * min(face_down + misfits, 3)
    total += _NO_HOST * (_RANKS - count_bits(top_ranks >> 1))
    total += _NO_GUEST * (_RANKS - count_bits(loose_ranks & ~(1 << KING_HEIGHT)))
    return total + _NO_SPACE * (not has_space)


@inner
def keep_tidy(tables: Tables, board: Board, moves: Words, listed: int) -> int:
    """Drop the moves that break up a run, unless to make another. They would swamp a search."""
    kept = 0
    for index in range(listed):
        move = moves[index]
        source, target, count = source_of(move), target_of(move), count_of(move)
        if count:
            card, onto = card_at(tables, board, source, count - 1), top(tables, board, target)
            under = card_at(tables, board, source, count)
            breaks_run = is_run(tables, source, under, card) and not is_run(
                tables, target, onto, card
            )
            if breaks_run or under == onto == EMPTY:
                continue
        moves[kept] = move
        kept += 1
    return kept
