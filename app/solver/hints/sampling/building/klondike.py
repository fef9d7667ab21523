"""Rules of thumb where runs move and foundations are built: Klondike, Canfield, Forty Thieves."""

from app.solver.engine.board import Board, card_at, count_of, size, source_of, target_of, top
from app.solver.engine.tables import DOWN, EMPTY, NONE, UNLIMITED, Tables
from app.solver.hints.sampling.building.guide import (
    AND_UP,
    Guide,
    first_taker,
    has,
    is_run,
    wanted_by,
)
from app.solver.hints.sampling.building.stock import (
    from_hand,
    hand_card,
    hand_faces,
    hand_size,
    turns_to,
)
from app.solver.hints.sampling.steps import TURNS_STOCK, rated
from app.solver.jit import Words, inner, lowest_bit, subroutine


@subroutine
def rate(
    tables: Tables, guide: Guide, board: Board, steps: Words, listed: int, empty: int, known: bool
) -> int:
    """Keep and rate the legal moves that are worth making.

    Where the stock's order is `known`, its cards are played from where they lie, with no draws.
    """
    to_home = wanted_by(tables, board, tables.foundations)
    to_host = wanted_by(tables, board, tables.columns & ~empty)
    spaces = tables.columns & empty
    can_turn = listed > 0 and count_of(steps[listed - 1]) == 0
    in_hand = hand_size(tables, board) if known and can_turn else 0
    hand = hand_faces(tables, board) if in_hand else 0
    spare = _tops(tables, board, tables.sources & ~(tables.columns | tables.foundations | empty))
    # Spare cards that take a waiting card, and those that lead down to one through other spares.
    waiting = _waiting(tables, guide, board, empty, to_home)
    direct = bridges = links = _hosts(guide, waiting & ~to_host) & (hand | spare)
    while links:
        links = _hosts(guide, links & ~to_host) & (hand | spare)
        bridges |= links
    comes_round = tables.passes == UNLIMITED
    # With few passes, a card that is not played now may never come again.
    plain = 80 if not comes_round else 0 if tables.draws == 1 else 16

    kept = previous = 0
    for index in range(listed - can_turn):
        move = steps[index]
        source, target, count = source_of(move), target_of(move), count_of(move)
        card, goes_up = card_at(tables, board, source, count - 1), has(tables.foundations, target)
        # In one pack, two places for a card are as good as each other.
        if not goes_up and not has(empty, target) and not guide.has_twins:
            if previous == count << 5 | source:
                continue
            previous = count << 5 | source
        if has(tables.foundations, source):
            continue
        if source == tables.waste and guide.leaves_waste and not known:
            continue
        if has(tables.columns, source):
            under = card_at(tables, board, source, count)
            if is_run(tables, source, under, card):
                merit = 64 if goes_up else 10 * has(to_home, under)
                move |= 0 if goes_up else AND_UP
            else:
                merit = _uncovering(tables, guide, board, source, count, spaces)
                if goes_up:
                    merit = merit + 1 if merit else 64
                elif has(empty, target):
                    merit = 0 if under == EMPTY else merit if guide.kings_only else merit - 35
        elif not goes_up and not has(tables.columns, target):
            merit = 2 * (source == tables.waste)
        else:
            # A lone card that stays within reach loses nothing by waiting until it is needed.
            is_stacked = has(guide.stacked, source)
            idle = plain if source == tables.waste else 16 * is_stacked
            merit = 45 if goes_up else _building(guide, card, direct, bridges, idle, empty, target)
            if merit:
                merit += 70 * is_stacked
                merit += _lateness(tables, size(board, source) - 1) * (source == tables.waste)
        if merit and not (has(empty & ~tables.foundations, target) and has(to_host, card)):
            steps[kept] = rated(merit, move)
            kept += 1

    playable = to_home | to_host | wanted_by(tables, board, spaces)
    for index in range(in_hand if hand & playable else 0):
        card = hand_card(tables, board, index)
        turns = turns_to(tables, board, index) if has(playable, card) else 0
        if not turns:
            continue
        bonus = _lateness(tables, index)
        if has(to_home, card):
            target = first_taker(tables, board, tables.foundations, card)
            steps[kept] = rated(45 + bonus, from_hand(tables, turns, target))
            kept += 1
        columns = tables.columns & ~empty if has(to_host, card) else spaces
        target = first_taker(tables, board, columns, card)
        merit = (
            0 if target == NONE else _building(guide, card, direct, bridges, plain, empty, target)
        )
        if merit:
            steps[kept] = rated(merit + bonus, from_hand(tables, turns, target))
            kept += 1
    if can_turn and not in_hand:
        steps[kept] = rated(1, TURNS_STOCK)
        kept += 1
    return kept


@inner
def _uncovering(
    tables: Tables, guide: Guide, board: Board, column: int, count: int, spaces: int
) -> int:
    """The merit of taking a whole run off its column."""
    beneath = size(board, column) - count
    if beneath:
        return (100 if card_at(tables, board, column, count) & DOWN else 80) + 4 * beneath
    return 90 if not guide.kings_only else 0 if spaces else 60


@inner
def _building(
    guide: Guide, card: int, direct: int, bridges: int, idle: int, empty: int, target: int
) -> int:
    """The merit of bringing a spare card to a column."""
    merit = 90 if has(direct, card) else 72 if has(bridges, card) else idle
    if merit and has(empty, target) and not guide.kings_only:
        return merit - 30 + (card >> 2) or 1
    return merit


@inner
def _lateness(tables: Tables, index: int) -> int:
    """Taking an early card regroups the later draws, and so brings more cards within reach."""
    return -index // 2 if tables.draws > 1 and tables.passes == UNLIMITED else 0


@inner
def _waiting(tables: Tables, guide: Guide, board: Board, empty: int, to_home: int) -> int:
    """The cards whose moving would get the game on, if only they had somewhere to go."""
    waiting, piles = 0, (tables.columns | tables.reserves) & ~empty
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        count, card, under = 1, top(tables, board, pile), card_at(tables, board, pile, 1)
        while is_run(tables, pile, under, card):
            waiting |= has(to_home, under) << card
            count, card, under = count + 1, under, card_at(tables, board, pile, count + 1)
        makes_room = has(tables.columns, pile) and not (guide.kings_only and tables.columns & empty)
        if under != EMPTY or makes_room or has(guide.stacked, pile):
            waiting |= 1 << card
    return waiting


@inner
def _tops(tables: Tables, board: Board, piles: int) -> int:
    faces = 0
    while piles:
        faces |= 1 << top(tables, board, lowest_bit(piles))
        piles &= piles - 1
    return faces


@inner
def _hosts(guide: Guide, faces: int) -> int:
    hosts = 0
    while faces:
        hosts |= guide.hosts[lowest_bit(faces)]
        faces &= faces - 1
    return hosts
