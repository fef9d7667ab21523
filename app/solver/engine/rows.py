"""The costs of a tableau of rows, in which a place takes the card that follows its neighbour."""

from app.rules.rows import ROW_LENGTH
from app.solver.engine.board import Board, top
from app.solver.engine.tables import EMPTY, Tables
from app.solver.jit import Words, dot, inner, lowest_bit

_KINGS = EMPTY - 4
# Each card in order gains 2, and any other that follows its neighbour 1. A dead place costs 1.
DEFAULT_ROW_WEIGHTS = (-2, -1, 1)


@inner
def features_of_row(tables: Tables, board: Board, first: int) -> tuple[int, ...]:
    """The cards in order; the others that follow their neighbour; the places that a King blocks."""
    ordered = links = dead = 0
    left = EMPTY
    for column in range(ROW_LENGTH):
        card = top(tables, board, first + column)
        follows = tables.takes[first + column, left] >> card & 1
        links += follows * (ordered < column)
        ordered += follows * (ordered == column)
        dead += card == EMPTY and _KINGS <= left < EMPTY and column < ROW_LENGTH - 1
        left = card
    return ordered, links, dead


@inner
def cost_of_rows(tables: Tables, board: Board, weights: Words, at: int) -> int:
    cost, rows = 0, tables.row_starts
    while rows:
        cost += dot(weights, at, features_of_row(tables, board, lowest_bit(rows)))
        rows &= rows - 1
    return cost
