"""A board as sets of faces: all that the trained player knows of it."""

from typing import NamedTuple

from app.solver.engine.board import Board, card_at, size, top
from app.solver.engine.tables import EMPTY, Tables
from app.solver.hints.sampling.building.stock import hand_card, hand_size
from app.solver.hints.sampling.building.trained.faces import ACES, ALL, KINGS, guests_of, suit_of
from app.solver.jit import count_bits, inner, lowest_bit


class View(NamedTuple):
    home: int
    # The face-up cards of the columns; those on top; those on a face-down card, or on nothing.
    face_up: int
    tops: int
    lids: int
    feet: int
    # The stock and waste, and what draws can bring to the top of the waste.
    hand: int
    in_reach: int
    # The hand by each card's place in a draw of three, counted from a redeal; and its last card.
    firsts: int
    seconds: int
    thirds: int
    last: int
    # What the foundations take, and what the columns do.
    rising: int
    fitting: int
    # Counts.
    face_down: int
    spaces: int


@inner
def view_of(tables: Tables, board: Board) -> View:
    face_up = tops = lids = feet = face_down = spaces = home = 0
    piles = tables.columns
    while piles:
        column = lowest_bit(piles)
        piles &= piles - 1
        run, count = run_of(tables, board, column)
        spaces += not count
        if count:
            beneath, bottom = size(board, column) - count, card_at(tables, board, column, count - 1)
            face_up, tops = face_up | run, tops | run & -run
            lids, feet = lids | (beneath > 0) << bottom, feet | (beneath == 0) << bottom
            face_down += beneath
    piles = tables.foundations
    while piles:
        card = top(tables, board, lowest_bit(piles))
        piles &= piles - 1
        if card != EMPTY:
            home |= suit_of(card) & (2 << card) - 1

    in_hand, drawn = hand_size(tables, board), size(board, tables.waste)
    firsts, seconds, thirds = (
        _every_third(tables, board, 0, in_hand),
        _every_third(tables, board, 1, in_hand),
        _every_third(tables, board, 2, in_hand),
    )
    last = 1 << hand_card(tables, board, in_hand - 1) if in_hand else 0
    in_reach = hand = firsts | seconds | thirds
    if tables.draws > 1:
        this_pass = _every_third(tables, board, drawn - 1, in_hand) if drawn % 3 else 0
        in_reach = this_pass | thirds | last
    rising, fitting = (home << 4 | ACES) & ~home & ALL, guests_of(tops) | KINGS * (spaces > 0)
    return View(
        home,
        face_up,
        tops,
        lids,
        feet,
        hand,
        in_reach,
        firsts,
        seconds,
        thirds,
        last,
        rising,
        fitting,
        face_down,
        spaces,
    )


@inner
def run_of(tables: Tables, board: Board, column: int) -> tuple[int, int]:
    """A column's face-up cards, and their number."""
    run = count = 0
    while card_at(tables, board, column, count) < EMPTY:
        run |= 1 << card_at(tables, board, column, count)
        count += 1
    return run, count


@inner
def gap_of(view: View, card: int) -> int:
    """How many cards of its suit must go up before this one."""
    return (card >> 2) - count_bits(view.home & suit_of(card))


@inner
def _every_third(tables: Tables, board: Board, first: int, in_hand: int) -> int:
    faces = 0
    for index in range(first, in_hand, 3):
        faces |= 1 << hand_card(tables, board, index)
    return faces
