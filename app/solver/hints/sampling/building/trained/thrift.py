"""Playing for the score where the stock turns in ones and a redeal costs points."""

from app.solver.engine.board import Board, size
from app.solver.engine.moves import safe_faces
from app.solver.engine.tables import Tables
from app.solver.hints.sampling.building.guide import Guide, first_taker, has, move_up, turns_of
from app.solver.hints.sampling.building.stock import from_hand, hand_card, hand_size, turns_to
from app.solver.hints.sampling.building.trained.faces import ALL, KINGS, hosts_of, twin_of
from app.solver.hints.sampling.building.trained.plays import place_for
from app.solver.hints.sampling.building.trained.view import View, view_of
from app.solver.hints.sampling.steps import unrated
from app.solver.jit import Words, count_bits, inner, subroutine

# A lower card would cover one that may soon have to go up, and that loses games.
_FIVE_AND_ABOVE = ALL >> 16 << 16


@subroutine
def play_in_passing(tables: Tables, guide: Guide, board: Board, steps: Words, listed: int) -> int:
    """Replace the steps that turn the stock past a harmless play by that play."""
    view = view_of(tables, board)
    if not view.face_down and not guide.stock_unseen:
        steps[0] = _finishing_step(tables, board, view)
        return int(steps[0] != 0)
    # The seen cards that will never want a place in a column, or can wait for one.
    content = view.home | view.hand | view.face_up & ~view.lids & ~(view.feet & ~KINGS)
    content = content if view.face_down else ALL
    goes_up = view.rising & ~hosts_of(ALL & ~content) | safe_faces(tables, board)
    known = min(size(board, tables.waste), 1) if guide.stock_unseen else hand_size(tables, board)
    for nth in range(known):
        index = _coming(tables, board, nth)
        card = hand_card(tables, board, index)
        if has(goes_up, card):
            target = first_taker(tables, board, tables.foundations, card)
        elif has(view.fitting, card) and (not view.face_down or _is_harmless(view, card, content)):
            target = place_for(tables, board, view, card)
        else:
            continue
        turns, kept = turns_to(tables, board, index), 0
        for other in range(listed if turns else 0):
            if turns_of(unrated(steps[other])) < turns:
                steps[kept] = steps[other]
                kept += 1
        steps[kept] = from_hand(tables, turns, target)
        return kept + 1
    return listed


@inner
def _coming(tables: Tables, board: Board, nth: int) -> int:
    """The index in the hand of the nth card to lie on top of the waste, from now on."""
    return (max(size(board, tables.waste) - 1, 0) + nth) % hand_size(tables, board)


@inner
def _is_harmless(view: View, card: int, content: int) -> bool:
    """Whether building the card leaves a place for each other that may come to need one."""
    if has(KINGS, card):
        # One of the other colour takes other Queens, so it is a rival even in the stock.
        rivals = KINGS & ~(1 << card) & (~content | view.hand & ~(1 << twin_of(card)))
        return count_bits(rivals) < view.spaces
    places = count_bits(hosts_of(1 << card) & view.tops)
    return has(_FIVE_AND_ABOVE, card) and (places > 1 or has(content, twin_of(card)))


@inner
def _finishing_step(tables: Tables, board: Board, view: View) -> int:
    """With every card seen, any play keeps the win. One by way of a column scores the most."""
    for nth in range(hand_size(tables, board)):
        index = _coming(tables, board, nth)
        card, turns = hand_card(tables, board, index), turns_to(tables, board, index)
        if has(view.fitting, card):
            return from_hand(tables, turns, place_for(tables, board, view, card))
        if has(view.rising, card):
            return from_hand(tables, turns, first_taker(tables, board, tables.foundations, card))
        if turns and view.rising & view.tops:
            break
    return move_up(tables, board, view.rising & view.tops)
