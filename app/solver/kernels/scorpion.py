"""Scorpion.

A state says what each card lies on, one byte to a card. A card is *settled* on the next higher
card of its suit, where it stays for good; a King is settled at the foot of a column.
"""

from typing import NamedTuple

import numpy as np

from app.rules.game import Game
from app.rules.moves import Transfer, Turn
from app.rules.piles import STOCK
from app.rules.position import Position
from app.solver.beam import complete_search
from app.solver.bitboards import by_height
from app.solver.budget import Budget
from app.solver.frontier import WON, copy_state, label
from app.solver.jit import (
    Words,
    count_bits,
    get_byte,
    inner,
    kernel,
    lowest_bit,
    packed_bytes,
    set_byte,
    words,
)
from app.solver.outcome import Solution
from app.solver.recorder import Recorder

# What a card can lie on besides a card. Only the three columns that wait for the stock are told
# apart, as `_DEALT_TO` and the next two; any other is `_TABLE`.
_DEALT_TO, _TABLE, _STOCK = 52, 55, 56
# A state ends with the mask of face-down cards, that of unsettled cards, and no lateness.
_DOWN, _UNSETTLED = 7, 8
_KING = 48
_DRAW = 1 << 12
_DEAD = -1


class ScorpionProblem(NamedTuple):
    # In the order dealt.
    stock: Words
    # Scratch, for each card or foot: the mask of the card on it; for each card, all under it.
    over: Words
    beneath: Words


@inner
def _survey(problem: ScorpionProblem, state: Words) -> tuple[int, int]:
    """Fill the scratch tables. Gives the cards on top, and those at the foot of a column."""
    for place in range(len(problem.over)):
        problem.over[place] = 0
    for card in range(52):
        problem.over[get_byte(state, card)] |= 1 << card
    feet = problem.over[_TABLE]
    for column in range(_DEALT_TO, _TABLE):
        feet |= problem.over[column]
    tops, rest = 0, feet
    while rest:
        bit, beneath = rest & -rest, 0
        rest &= rest - 1
        top = bit
        while bit:
            card = lowest_bit(bit)
            problem.beneath[card] = beneath
            top, beneath, bit = bit, beneath | bit, problem.over[card]
        tops |= top
    if problem.over[_STOCK]:
        for card in problem.stock:
            problem.beneath[card] = 0
    return tops, feet


@inner
def _effort(problem: ScorpionProblem, state: Words, feet: int) -> int:
    """How long the unsettled cards must wait for each other, or `_DEAD` if some wait for ever.

    Each test is something that must have happened before a card can move, however play goes.
    """
    waiting, moved, effort = state[_UNSETTLED], 0, 1
    while waiting:
        ready, cards = 0, waiting
        while cards:
            card = lowest_bit(cards)
            bit = cards & -cards
            cards ^= bit
            if state[_DOWN] & bit and not problem.over[card] & moved:
                continue
            if card >= _KING:
                if count_bits(feet) < 7 or feet & moved:
                    ready |= bit
            elif not problem.over[card + 4] & ~moved:
                # A host that lies on its own guest must first be carried off by some card.
                carriers = (problem.beneath[card + 4] | bit << 4) & ~(problem.beneath[card] | bit)
                if not problem.beneath[card + 4] & bit or carriers & moved:
                    ready |= bit
        if not ready:
            return _DEAD
        effort += count_bits(waiting)
        waiting, moved = waiting ^ ready, moved | ready
    return effort


@inner
def _put(state: Words, card: int, onto: int) -> None:
    state[_DOWN] &= ~(1 << get_byte(state, card))
    set_byte(state, card, onto)
    if (card >= _KING and onto >= _DEALT_TO) or (card < _KING and onto == card + 4):
        state[_UNSETTLED] &= ~(1 << card)


@inner
def _deal_stock(problem: ScorpionProblem, state: Words) -> None:
    for column in range(3):
        top = _DEALT_TO + column
        while problem.over[top]:
            top = lowest_bit(problem.over[top])
        if top < _DEALT_TO:
            set_byte(state, lowest_bit(problem.over[_DEALT_TO + column]), _TABLE)
        _put(state, problem.stock[column], top if top < _DEALT_TO else _TABLE)


@inner
def _harmless(problem: ScorpionProblem, state: Words, card: int) -> bool:
    """After the deal, a move can do harm only by putting a host on top of its own guest.

    It cannot if nothing under the new place will ever move, or if the cards moved host no more.
    """
    if not (problem.beneath[card + 4] | 1 << card + 4) & state[_UNSETTLED]:
        return True
    while card >= 4 and problem.over[card] == 1 << card - 4:
        card -= 4
    return card < 4 and not problem.over[card]


@inner
def _cost(state: Words, effort: int, stock: int) -> int:
    if not state[_UNSETTLED]:
        return WON
    return 1 + effort // 2 + 6 * count_bits(state[_DOWN]) + (0 if stock else 10)


@kernel
def expand(problem: ScorpionProblem, parents: Words, stage: int, children: Words) -> int:
    count = 0
    for parent in range(len(parents)):
        state, first = parents[parent], count
        tops, feet = _survey(problem, state)
        effort = _effort(problem, state, feet)
        if effort == _DEAD:
            continue
        stock = problem.over[_STOCK]
        empties = int(count_bits(problem.over[_TABLE]) < (4 if stock else 7)) << _TABLE
        for column in range(_DEALT_TO, _TABLE):
            empties |= int(stock != 0 and not problem.over[column]) << column
        movers = (tops >> 4 | 15 << _KING) & ~state[_DOWN] & ~stock
        while movers:
            card = lowest_bit(movers)
            movers &= movers - 1
            places = empties & ~(1 << get_byte(state, card))
            if card < _KING:
                places = 0 if problem.beneath[card + 4] >> card & 1 else 1 << card + 4
                if places and not stock and _harmless(problem, state, card):
                    count, movers = first, 0
            while places:
                onto, child = lowest_bit(places), children[count]
                places &= places - 1
                copy_state(state, child)
                _put(child, card, onto)
                label(child, parent, card << 6 | onto, stage + 1, _cost(child, effort, stock))
                count += 1
        if stock:
            child = children[count]
            copy_state(state, child)
            _deal_stock(problem, child)
            label(child, parent, _DRAW, stage + 1, _cost(child, effort, 0))
            count += 1
    return count


def search(game: Game, start: Position, budget: Budget) -> Solution:
    numbering, columns = by_height(), game.table.tableau.names
    stock = numbering.numbers(reversed(start.piles[STOCK].cards))
    under = [_STOCK] * 52
    down = 0
    for index, name in enumerate(columns):
        pile = start.piles[name]
        place = min(_DEALT_TO + index, _TABLE) if stock else _TABLE
        for depth, number in enumerate(numbering.numbers(pile.cards)):
            under[number], place = place, number
            down |= pile.is_down(depth) << number
    # A card on its host while that is face down can never leave, and never lets it turn up.
    unsettled = sum(
        1 << card
        for card, place in enumerate(under)
        if (place not in range(_DEALT_TO, _STOCK) if card >= _KING else place != card + 4)
        or down >> place & 1
    )
    problem = ScorpionProblem(words(stock), np.zeros(_STOCK + 1, np.int64), np.zeros(52, np.int64))
    path = complete_search(expand, problem, (*packed_bytes(under), down, unsettled, 0), budget)
    line = Recorder(game, start)
    for code, _ in path.steps:
        if code == _DRAW:
            line.play(Turn.DRAW)
            continue
        card, onto = numbering.cards[code >> 6], code & 63
        if onto < _DEALT_TO:
            line.move_onto(card, numbering.cards[onto], columns)
        elif onto < _TABLE:
            line.play(Transfer(card, columns[onto - _DEALT_TO]))
        else:
            line.move_onto(card, None, columns[::-1])
    return Solution(path.verdict, tuple(line.moves))
