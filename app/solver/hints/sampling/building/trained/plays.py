"""The plays worth weighing. None can undo another, so a game made of them ends."""

from enum import IntEnum

from app.solver.engine.board import Board, card_at, move_of, size, top
from app.solver.engine.tables import Tables
from app.solver.hints.sampling.building.guide import AND_UP, first_taker, has
from app.solver.hints.sampling.building.stock import from_hand, hand_card, hand_size, turns_to
from app.solver.hints.sampling.building.trained.faces import KINGS, guests_of, twin_of
from app.solver.hints.sampling.building.trained.view import View, gap_of, run_of
from app.solver.hints.sampling.steps import rated
from app.solver.jit import Words, highest_bit, inner, lowest_bit


class Kind(IntEnum):
    LID_GOES_UP = 0
    LID_MOVES = 1
    TOP_GOES_UP = 2
    FOOT_MOVES = 3
    # The cards on it move to its twin first.
    COVERED_GOES_UP = 4
    # From a foundation, to give a lid a place.
    COMES_DOWN = 5
    HAND_GOES_UP = 6
    HAND_BUILDS = 7
    HAND_FILLS_SPACE = 8


(
    LID_GOES_UP,
    LID_MOVES,
    TOP_GOES_UP,
    FOOT_MOVES,
    COVERED_GOES_UP,
    COMES_DOWN,
    HAND_GOES_UP,
    HAND_BUILDS,
    HAND_FILLS_SPACE,
) = map(int, Kind)


@inner
def _play(kind: int, card: int, beneath: int, step: int) -> int:
    """A step, with these in place of its merit. `beneath` is a hand card's place in the hand."""
    return rated(kind << 16 | card << 8 | beneath, step)


@inner
def parts_of(play: int) -> tuple[int, int, int]:
    """The kind, the card, and the cards that lie face down under it or before it in the hand."""
    return play >> 48, play >> 40 & 255, play >> 32 & 255


@inner
def list_plays(tables: Tables, board: Board, view: View, plays: Words) -> int:
    listed, piles = 0, tables.columns
    while piles:
        if size(board, lowest_bit(piles)):
            listed = _from_column(tables, board, view, lowest_bit(piles), plays, listed)
        piles &= piles - 1

    cards = view.home & ~(view.home >> 4) & view.fitting & ~KINGS
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if guests_of(1 << card) & view.lids & ~view.fitting:
            home = _pile_under(tables, board, tables.foundations, card)
            move = move_of(home, place_for(tables, board, view, card), 1)
            plays[listed] = _play(COMES_DOWN, card, 0, move)
            listed += 1

    playable = view.in_reach & (view.rising | view.fitting)
    for index in range(hand_size(tables, board) if playable else 0):
        card = hand_card(tables, board, index)
        if not has(playable, card):
            continue
        turns = turns_to(tables, board, index)
        if has(view.rising, card):
            step = from_hand(tables, turns, first_taker(tables, board, tables.foundations, card))
            plays[listed] = _play(HAND_GOES_UP, card, index, step)
            listed += 1
        if has(view.fitting, card):
            step = from_hand(tables, turns, place_for(tables, board, view, card))
            kind = HAND_FILLS_SPACE if has(KINGS, card) else HAND_BUILDS
            plays[listed] = _play(kind, card, index, step)
            listed += 1
    return listed


@inner
def _from_column(
    tables: Tables, board: Board, view: View, column: int, plays: Words, listed: int
) -> int:
    run, count = run_of(tables, board, column)
    card, bottom, beneath = lowest_bit(run), highest_bit(run), size(board, column) - count
    is_needed = guests_of(1 << card) & view.lids and not has(view.tops, twin_of(card))
    if has(view.rising, card) and (count == 1 or not is_needed):
        move = move_of(column, first_taker(tables, board, tables.foundations, card), 1)
        kind = LID_GOES_UP if has(view.lids, card) else TOP_GOES_UP
        plays[listed] = _play(kind, card, beneath, move)
        listed += 1
    if has(view.fitting, bottom) and (beneath or not has(KINGS, bottom)):
        move = move_of(column, place_for(tables, board, view, bottom), count)
        plays[listed] = _play(LID_MOVES if beneath else FOOT_MOVES, bottom, beneath, move)
        listed += 1
    for depth in range(1, count if run & view.rising else 0):
        card = card_at(tables, board, column, depth)
        if has(view.rising, card) and has(view.tops, twin_of(card)):
            target = _pile_under(tables, board, tables.columns, twin_of(card))
            step = move_of(column, target, depth) | AND_UP
            plays[listed] = _play(COVERED_GOES_UP, card, beneath, step)
            listed += 1
    return listed


@inner
def place_for(tables: Tables, board: Board, view: View, card: int) -> int:
    """A column that takes the card. Of two, the one whose top card is further from going up."""
    column = first_taker(tables, board, tables.columns, card)
    host = top(tables, board, column)
    if has(view.tops, twin_of(host)) and gap_of(view, twin_of(host)) > gap_of(view, host):
        return _pile_under(tables, board, tables.columns, twin_of(host))
    return column


@inner
def _pile_under(tables: Tables, board: Board, piles: int, card: int) -> int:
    while top(tables, board, lowest_bit(piles)) != card:
        piles &= piles - 1
    return lowest_bit(piles)
