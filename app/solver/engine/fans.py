"""Fewer moves to search, where single cards of one pack are built in suit and nowhere set aside.

A card then has one host, so once it is built it leaves only for its foundation. A redeal goes by
the cards that are home, and by nothing else.
"""

from app.solver.engine.board import Board, card_at, count_of, size, source_of, target_of, top
from app.solver.engine.moves import has_redeal
from app.solver.engine.tables import DOWN, EMPTY, SUIT, Tables
from app.solver.jit import Words, inner, subroutine


@inner
def _faces_in(tables: Tables, board: Board, pile: int) -> int:
    faces = 0
    for depth in range(size(board, pile)):
        faces |= 1 << (card_at(tables, board, pile, depth) & DOWN - 1)
    return faces


@inner
def _stays(tables: Tables, board: Board, pile: int, faces: int) -> bool:
    """Whether a pile's top card can go nowhere but home, or would gain nothing by it."""
    card, takes_kings = top(tables, board, pile), tables.takes[pile, EMPTY] != 0
    if card >= EMPTY - 4:
        return bool(size(board, pile) == 1 or not takes_kings)
    return bool(faces >> card + 4 & 1 or (size(board, pile) == 1 and not takes_kings))


@subroutine
def weed_builds(tables: Tables, board: Board, moves: Words, count: int) -> int:
    """Keep only the moves that need to be searched, and say how many.

    A card built on one that stays holds nothing up, as it must go home first anyway: that move is
    the only one. A card built over a lower one of its suit never goes home without a redeal.
    """
    kept = 0
    for move in moves[:count]:
        source, target = source_of(move), target_of(move)
        if count_of(move) and tables.columns >> target & 1 and size(board, target):
            card, faces = top(tables, board, source), _faces_in(tables, board, target)
            if size(board, source) == 1 and not tables.takes[source, EMPTY]:
                continue
            if _stays(tables, board, target, faces):
                moves[0] = move
                return 1
            if faces & SUIT << (card & 3) & (1 << card) - 1 and not has_redeal(tables, board):
                continue
        moves[kept] = move
        kept += 1
    return kept
