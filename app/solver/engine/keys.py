"""A board as a state of the search: short, and the same for boards that offer the same play.

A key gives the size of each pile whose size says what it holds, such as a foundation. Then it lists
the other piles, each as its size and its cards. A key that `sorts` does so with the piles that
could swap their cards.
"""

from typing import Any

import numpy as np

from app.solver.engine import MOST_CARDS, MOST_PILES
from app.solver.engine.board import REDEALS, Board, card_at, size
from app.solver.engine.moves import equal_piles
from app.solver.engine.tables import EMPTY, NONE, UNLIMITED, Tables, piles_in
from app.solver.jit import BLOCK, Words, copy_block, inner, lowest_bit, subroutine

KEYS = np.dtype(
    [
        ("words", np.int64),
        ("sorts", np.int64),
        ("counted", np.int64),
        # The piles that are listed, with those of one kind together.
        ("listed", np.int64),
        ("places", np.int64, MOST_PILES),
        # Scratch: the pile last sorted into each place, as bottom card, size and number; the key.
        ("sorted", np.int64, MOST_PILES),
        ("text", np.uint8, MOST_CARDS + MOST_PILES + 3 * BLOCK),
        ("zeros", np.uint8, BLOCK),
    ],
    align=True,
)
# A record of type KEYS.
Keys = Any


def keys_for(tables: Tables, board: Board, sorts: bool) -> Keys:
    """How to write the keys of all that can follow from this board."""
    homes = int(tables["foundations"])
    # What has been removed can be told from what is left.
    counted = 0 if tables["removes_runs"] and sorts else homes
    if tables["discard"] != NONE:
        counted |= 1 << int(tables["discard"])
    if tables["passes"] == 1 and tables["stock"] != NONE:
        counted |= 1 << int(tables["stock"]) & ~int(tables["sources"])
    if tables["orders"]:
        # Each redeal has its own order, so having made fewer is not simply better.
        counted |= 1 << REDEALS
    listed = piles_in((1 << int(tables["piles"])) - 1 & ~counted & ~homes)
    listed.sort(key=lambda pile: tables["alike"][pile])
    cards = sum(board[: tables["piles"]].tolist())
    keys = np.zeros(1, KEYS)[0]
    keys["words"] = (counted.bit_count() + len(listed) + cards + 7) // 8
    keys["counted"], keys["listed"] = counted, len(listed)
    keys["places"][: len(listed)] = keys["sorted"][: len(listed)] = listed
    keys["sorts"] = sorts
    return keys


@inner
def _comes_after(tables: Tables, board: Board, entry: int, other: int) -> bool:
    """Compare two entries of `sorted`. Only twins can make it look past their lowest cards."""
    if entry >> 8 != other >> 8:
        return entry > other
    for index in range(2, size(board, entry & 255) + 1):
        ours, theirs = (
            board[tables.start[entry & 255] + index],
            board[tables.start[other & 255] + index],
        )
        if ours != theirs:
            return bool(ours > theirs)
    return False


@inner
def _sort(tables: Tables, keys: Keys, board: Board) -> None:
    first = 0
    for place in range(keys.listed * keys.sorts):
        pile = keys.places[place]
        cards = size(board, pile)
        entry = (card_at(tables, board, pile, max(cards - 1, 0)) << 8 | cards) << 8 | pile
        if lowest_bit(equal_piles(tables, board, pile)) == pile:
            first = place
        while place > first and _comes_after(tables, board, keys.sorted[place - 1], entry):
            keys.sorted[place] = keys.sorted[place - 1]
            place -= 1
        keys.sorted[place] = entry


@subroutine
def write_state(tables: Tables, keys: Keys, board: Board, state: Words) -> None:
    """Write the key, and then the lateness. `state` needs a word to spare after those."""
    _sort(tables, keys, board)
    at, piles = 0, keys.counted
    while piles:
        keys.text[at] = board[lowest_bit(piles)]
        piles &= piles - 1
        at += 1
    for place in range(keys.listed):
        pile = keys.sorted[place] & 255
        for offset in range(0, size(board, pile) + 1, BLOCK):
            copy_block(board, tables.start[pile] + offset, keys.text, at + offset)
        keys.text[at] = board[pile]
        at += size(board, pile) + 1
    for offset in range(at, 8 * keys.words, BLOCK):
        copy_block(keys.zeros, 0, keys.text, offset)
    for offset in range(0, 8 * keys.words, BLOCK):
        copy_block(keys.text, offset, state, offset)
    state[keys.words] = 0 if tables.passes == UNLIMITED else size(board, REDEALS)


@subroutine
def read_state(tables: Tables, keys: Keys, state: Words, board: Board) -> None:
    """Lay out a state on a board that holds the cards of the counted piles, as if none had gone."""
    for offset in range(0, 8 * keys.words, BLOCK):
        copy_block(state, offset, keys.text, offset)
    at, piles = 0, keys.counted
    while piles:
        board[lowest_bit(piles)] = keys.text[at]
        piles &= piles - 1
        at += 1
    for place in range(keys.listed):
        pile = keys.places[place]
        board[pile] = keys.text[at]
        for offset in range(0, size(board, pile) + 1, BLOCK):
            copy_block(keys.text, at + offset, board, tables.start[pile] + offset)
        board[tables.start[pile]] = EMPTY
        at += size(board, pile) + 1
    board[REDEALS] = state[keys.words]
