"""A position as a row of bytes, and a move as a number.

A board begins with the size of each pile, and the redeals made. From `tables.start[pile]` on come
the byte EMPTY and the pile's cards, bottom first. A card is its face, plus DOWN while it lies face
down. A face is four times its height above the base rank, plus its suit, so twins are equal.
"""

import numpy as np
from numpy.typing import NDArray

from app.rules.game import Game
from app.rules.moves import Move, Pair, Play, Transfer, Turn
from app.rules.piles import written
from app.rules.position import Position
from app.solver.engine import MOST_PILES
from app.solver.engine.tables import DOWN, EMPTY, Tables, face_of, tables_for
from app.solver.jit import BLOCK, copy_block, inner

Board = NDArray[np.uint8]

REDEALS = MOST_PILES
# The faces below this one are of the base rank.
ACES = 4
# Moves of no cards.
DRAW, REDEAL = 1, 2


@inner
def move_of(source: int, target: int, count: int) -> int:
    return count << 10 | target << 5 | source


@inner
def source_of(move: int) -> int:
    return move & 31


@inner
def target_of(move: int) -> int:
    return move >> 5 & 31


@inner
def count_of(move: int) -> int:
    return move >> 10 & 127


@inner
def paired(move: int, partner: int) -> int:
    """A move to the discard that takes along the lower card of a pair, from another pile."""
    return move | partner + 1 << 17


@inner
def partner_of(move: int) -> int:
    """That other pile, or NONE."""
    return (move >> 17) - 1


@inner
def size(board: Board, pile: int) -> int:
    # numba makes a float of a sum of signed and unsigned words, so bytes are read as signed.
    return int(np.int64(board[np.uint64(pile)]))


@inner
def card_at(tables: Tables, board: Board, pile: int, depth: int) -> int:
    """The card with this many cards on it; EMPTY for the place under the bottom one."""
    return int(np.int64(board[np.uint64(tables.start[pile] + size(board, pile) - depth)]))


@inner
def top(tables: Tables, board: Board, pile: int) -> int:
    return card_at(tables, board, pile, 0)


@inner
def copy_board(board: Board, into: Board) -> None:
    for at in range(0, len(board), BLOCK):
        copy_block(board, at, into, at)


def encode(game: Game, position: Position) -> Board:
    """The board of a position whose base rank is known."""
    tables = tables_for(game)
    board = bytearray(int(tables["length"]))
    for pile, (name, start) in enumerate(zip(game.pile_names, tables["start"], strict=False)):
        cards, down = position.piles[name]
        board[pile] = len(cards)
        board[start : start + len(cards) + 1] = [EMPTY] + [
            face_of(card, position.base) | DOWN * (down >> index & 1)
            for index, card in enumerate(cards)
        ]
    board[REDEALS] = min(position.redeals, 255)
    return np.frombuffer(board, np.uint8)


def encode_move(game: Game, play: Play) -> int:
    if isinstance(play.move, Turn):
        return DRAW if play.move is Turn.DRAW else REDEAL
    number, (source, target, count, _) = game.pile_names.index, play.shifts[0]
    partner = number(play.shifts[1].source) + 1 if isinstance(play.move, Pair) else 0
    return partner << 17 | count << 10 | number(target) << 5 | number(source)


def decode(game: Game, position: Position, move: int) -> Move:
    """A move on this position's board, as the rules write it."""
    if move in (DRAW, REDEAL):
        return Turn.DRAW if move == DRAW else Turn.REDEAL
    source, target = game.pile_names[move & 31], game.pile_names[move >> 5 & 31]
    card = position.piles[source].cards[-(move >> 10 & 127)]
    if partner := move >> 17:
        return Pair(card, position.piles[game.pile_names[partner - 1]].cards[-1])
    return Transfer(card, written(target))
