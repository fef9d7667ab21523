"""A stock that turns onto a waste, seen as one row of cards in the order of drawing."""

from app.solver.engine.board import REDEALS, Board, card_at, move_of, size
from app.solver.engine.tables import DOWN, NONE, UNLIMITED, Tables
from app.solver.hints.sampling.building.guide import TURNS_SHIFT, has
from app.solver.jit import inner


@inner
def hand_size(tables: Tables, board: Board) -> int:
    """The cards in the stock and in a waste that plays; 0 in a game without both."""
    if tables.stock == NONE or tables.waste == NONE or not has(tables.sources, tables.waste):
        return 0
    return size(board, tables.stock) + size(board, tables.waste)


@inner
def hand_card(tables: Tables, board: Board, index: int) -> int:
    drawn = size(board, tables.waste)
    if index < drawn:
        return card_at(tables, board, tables.waste, drawn - 1 - index)
    return card_at(tables, board, tables.stock, index - drawn) & ~DOWN


@inner
def turns_to(tables: Tables, board: Board, index: int) -> int:
    """The draws and redeals that bring a card to the top of the waste; 0 if none do, or it is."""
    at_once, left = tables.draws, size(board, tables.stock)
    ahead = index + 1 - size(board, tables.waste)
    if ahead >= 0 and (ahead % at_once == 0 or ahead == left):
        return int((ahead + at_once - 1) // at_once)
    has_pass = tables.passes == UNLIMITED or size(board, REDEALS) + 1 < tables.passes
    if has_pass and (index + 1) % at_once == 0:
        return int((left + at_once - 1) // at_once + 1 + (index + 1) // at_once)
    return 0


@inner
def from_hand(tables: Tables, turns: int, target: int) -> int:
    return turns << TURNS_SHIFT | move_of(tables.waste, target, 1)


@inner
def hand_faces(tables: Tables, board: Board) -> int:
    faces = 0
    for pile in (tables.stock, tables.waste):
        for depth in range(size(board, pile)):
            faces |= 1 << (card_at(tables, board, pile, depth) & DOWN - 1)
    return faces


@inner
def turn_many(tables: Tables, board: Board, turns: int) -> None:
    """As so many draws and redeals do, but moving only the cards that end in the other pile."""
    left, drawn = size(board, tables.stock), size(board, tables.waste)
    in_hand, now_drawn = left + drawn, drawn
    for _ in range(turns):
        if now_drawn == in_hand:
            board[REDEALS] = min(size(board, REDEALS) + 1, 255)
        now_drawn = 0 if now_drawn == in_hand else min(now_drawn + tables.draws, in_hand)
    # The card of each index has one place in the waste, and one in the stock.
    waste, stock = tables.start[tables.waste] + 1, tables.start[tables.stock] + in_hand
    for index in range(drawn, now_drawn):
        board[waste + index] = board[stock - index] & ~DOWN
    for index in range(now_drawn, drawn):
        board[stock - index] = board[waste + index] | DOWN
    board[tables.stock], board[tables.waste] = in_hand - now_drawn, now_drawn
