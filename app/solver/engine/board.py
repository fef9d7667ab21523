"""A position as a row of bytes, and a move as a number.

A board begins with the size of each pile, and the redeals made. From `tables.start[pile]` on come
the byte EMPTY and the pile's cards, bottom first. A card is its face, plus DOWN while it lies face
down. A face is four times its height above the base rank, plus its suit, so twins are equal.
Where redeals are shuffled, from `tables.orders` on come all faces in the order of each.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from app.rules.cards import SUITS, card_of
from app.rules.game import Game
from app.rules.moves import Move, Pair, Play, Transfer, Turn
from app.rules.position import Position
from app.solver.engine import MOST_PILES
from app.solver.engine.tables import DOWN, EMPTY, NONE, Tables, face_of, tables_for
from app.solver.jit import BLOCK, copy_block, in_python, inner

Board = NDArray[np.uint8]

REDEALS = MOST_PILES
# The faces below this one are of the base rank.
ACES = 4
# Moves of no cards.
DRAW, REDEAL = 1, 2
# In place of its count, a pair has this plus the pile of its other card.
_PAIR = 128


@inner
def move_of(source: int, target: int, count: int) -> int:
    return count << 12 | target << 6 | source


@inner
def source_of(move: int) -> int:
    return move & 63


@inner
def target_of(move: int) -> int:
    return move >> 6 & 63


@inner
def count_of(move: int) -> int:
    return 1 if move >> 12 >= _PAIR else move >> 12


@inner
def paired(move: int, partner: int) -> int:
    """A move to the discard that takes along the lower card of a pair, from another pile."""
    return move if partner == NONE else _PAIR + partner << 12 | move & 4095


@inner
def partner_of(move: int) -> int:
    """That other pile, or NONE."""
    return max((move >> 12) - _PAIR, NONE)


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
def wanted_by(tables: Tables, board: Board, pile: int) -> int:
    """The faces that a pile takes, if it has room."""
    return int(tables.takes[pile, top(tables, board, tables.judge[pile]) & DOWN - 1])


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
    if game.stock.shuffles:
        board[REDEALS] = game.stock.shuffles - len(position.shuffles)
        coming = [face_of(card, position.base) for order in position.shuffles for card in order]
        start = int(tables["orders"]) + EMPTY * board[REDEALS]
        board[start : start + len(coming)] = coming
    return np.frombuffer(board, np.uint8)


def encode_move(game: Game, play: Play) -> int:
    if isinstance(play.move, Turn):
        return DRAW if play.move is Turn.DRAW else REDEAL
    number, (source, target, count, _) = game.pile_names.index, play.shifts[0]
    partner = number(play.shifts[1].source) if isinstance(play.move, Pair) else NONE
    return in_python(paired)(in_python(move_of)(number(source), number(target), count), partner)


def decode(game: Game, position: Position, move: int) -> Move:
    """A move on this position's board, as the rules write it."""
    if move in (DRAW, REDEAL):
        return Turn.DRAW if move == DRAW else Turn.REDEAL
    parts = (source_of, target_of, count_of, partner_of)
    source, target, count, partner = (in_python(part)(move) for part in parts)
    names = game.pile_names
    card = position.piles[names[source]].cards[-count]
    if partner != NONE:
        return Pair(card, position.piles[names[partner]].cards[-1])
    return Transfer(card, game.written(names[target]))


def decode_line(game: Game, position: Position, line: list[list[int]]) -> tuple[Move, ...]:
    """Moves, each with the face that it picks up. Where that says all, none has to be played."""
    moves: list[Move] = []
    needs_position = game.table.pack.has_twins or game.has_pairs
    for move, face in line:
        if needs_position or move in (DRAW, REDEAL):
            moves.append(decode(game, position, move))
        else:
            moves.append(_transfer(game, position.base, face, in_python(target_of)(move)))
        if needs_position:
            position = game.play(position, moves[-1])
    return tuple(moves)


@lru_cache(maxsize=4096)
def _transfer(game: Game, base: int, face: int, target: int) -> Transfer:
    card = card_of((base - 1 + face // 4) % 13 + 1, SUITS[face % 4])
    return Transfer(card, game.written(game.pile_names[target]))
