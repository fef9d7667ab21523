"""The costs of a tableau of rows, in which a place takes the card that follows its neighbour."""

from app.solver.engine.board import Board, top
from app.solver.engine.tables import EMPTY, Tables
from app.solver.jit import Words, dot, inner, lowest_bit, subroutine

_WIDTH, _KINGS = 13, EMPTY - 4
# Each card in order gains 2, and any other that follows its neighbour 1. A dead place costs 1.
DEFAULT_ROW_WEIGHTS = (-2, -1, 1)


@subroutine
def features_of_row(tables: Tables, board: Board, first: int) -> tuple[int, ...]:
    """A card's own column is the one that it has in a win, and a row's suit that of its Two."""
    ordered = links = dead = doubled = gap_columns = king_columns = last_kings = 0
    own = own_suited = own_links = early = late = suited = 0
    left, suit, block = EMPTY, -1, EMPTY
    for column in range(_WIDTH):
        card = top(tables, board, first + column)
        follows = tables.takes[first + column, left] >> card & 1
        if ordered == column and follows:
            ordered, suit = ordered + 1, card & 3
        elif card == EMPTY:
            dead += _KINGS <= left < EMPTY and column < _WIDTH - 1
            doubled += left == EMPTY and column > 0
            gap_columns += column
        else:
            offset, is_suited = column + 1 - (card >> 2), int(card & 3 == suit)
            block = card if ordered == column else block
            links, suited = links + follows, suited + is_suited
            own, own_links = own + (not offset), own_links + follows * (not offset)
            own_suited += is_suited * (not offset)
            early, late = early + max(-offset, 0), late + max(offset, 0)
            king_columns += column * (card >= _KINGS)
            last_kings += card >= _KINGS and column == _WIDTH - 1
        left = card
    return (
        ordered, links, dead, doubled, int(ordered > 0), ordered * ordered // 8,
        int(block == EMPTY), int(_KINGS <= block < EMPTY), block >> 4,
        own, own_suited, own_links, suited, early // 2, late // 2,
        gap_columns // 2, king_columns // 2, last_kings,
    )  # fmt: skip


@inner
def cost_of_rows(tables: Tables, board: Board, weights: Words, at: int) -> int:
    cost, rows = 0, tables.row_starts
    while rows:
        cost += dot(weights, at, features_of_row(tables, board, lowest_bit(rows)))
        rows &= rows - 1
    return cost
