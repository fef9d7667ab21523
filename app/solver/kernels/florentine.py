"""Florentine.

An arm runs down in rank, so it is a mask whose lowest bit is its top card. A state keeps the four
arms sorted, since their order changes nothing. A stage is the number of turns of the stock.
"""

from typing import NamedTuple

from app.rules.game import Game
from app.rules.games.florentine import ARMS
from app.rules.moves import Transfer
from app.rules.position import Position
from app.solver.budget import Budget
from app.solver.kernels.explore import explore
from app.solver.kernels.frontier import WON, copy_state, label
from app.solver.kernels.machine import (
    Words,
    count_bits,
    highest_bit,
    inner,
    kernel,
    lowest_bit,
    words,
)
from app.solver.kernels.numbering import ALL_CARDS, by_height, next_up, suit_of, talon
from app.solver.kernels.safety import needed_home
from app.solver.line import Line
from app.solver.outcome import Solution

# After the arms come the centre, the cards that are home, and the waste. The waste is a mask of
# places in the talon, with the number of the next place to draw above it. Lateness is redeals.
_CENTRE, _HOME, _WASTE, _REDEALS = 4, 5, 6, 7
# A step is a card times 64 plus its host, or one of these.
_EMPTY_ARM, _TO_CENTRE, _UP = 52, 53, 54
_TURN = 1 << 12


class Deal(NamedTuple):
    # The waste and stock in the order drawn.
    talon: Words
    last_redeal: int
    needed_home: Words


@inner
def _waste(state: Words) -> int:
    return int(state[_WASTE] & (1 << (state[_WASTE] >> 52)) - 1)


@inner
def _top(deal: Deal, state: Words, pile: int) -> int:
    """The top card of an arm, the centre or (for `_HOME`) the waste, as a mask."""
    if pile <= _CENTRE:
        return int(state[pile] & -state[pile])
    waste = _waste(state)
    return int(1 << deal.talon[highest_bit(waste)]) if waste else 0


@inner
def _move(deal: Deal, state: Words, pile: int, target: int) -> None:
    bit = _top(deal, state, pile)
    if pile <= _CENTRE:
        state[pile] ^= bit
    else:
        state[_WASTE] ^= 1 << highest_bit(_waste(state))
    state[target] |= bit


@inner
def _settle(deal: Deal, state: Words) -> None:
    """Send up every safe card, and sort the arms."""
    pile = 0
    while pile <= _HOME:
        bit = _top(deal, state, pile) & next_up(state[_HOME])
        if bit and not deal.needed_home[lowest_bit(bit)] & ~state[_HOME]:
            _move(deal, state, pile, _HOME)
            pile = 0
        else:
            pile += 1
    for one, other in ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2)):
        state[one], state[other] = min(state[one], state[other]), max(state[one], state[other])


@inner
def _cost(deal: Deal, state: Words) -> int:
    if state[_HOME] == ALL_CARDS:
        return WON
    cost = 1 + 52 - count_bits(state[_HOME])
    for pile in range(_CENTRE + 1):
        cost += 2 * (state[pile] != 0)
    waste, beneath = _waste(state), 0
    while waste:
        card = deal.talon[lowest_bit(waste)]
        waste &= waste - 1
        lower = beneath & (1 << (card & ~3)) - 1
        # A buried card costs more when it is low, and most when it buries its own suit.
        cost += 2 + (12 - (card >> 2)) // 4 + (lower != 0) + 4 * (lower & suit_of(card) != 0)
        beneath |= 1 << card
    return int(cost)


@kernel
def expand(deal: Deal, parents: Words, stage: int, children: Words) -> int:
    count = 0
    for parent in range(len(parents)):
        state = parents[parent]
        for pile in range(_HOME + 1):
            bit = _top(deal, state, pile)
            if not bit:
                continue
            card = lowest_bit(bit)
            for target in range(_HOME + 1):
                if target == _HOME:
                    onto, fits = _UP, bit & next_up(state[_HOME]) != 0
                elif target == _CENTRE:
                    onto, fits = _TO_CENTRE, pile == _HOME and not state[_CENTRE]
                elif state[target]:
                    onto = lowest_bit(state[target])
                    fits = onto >> 2 == (card >> 2) + 1
                else:
                    onto, fits = _EMPTY_ARM, target == 0 and (pile >= _CENTRE or state[pile] != bit)
                if fits:
                    child = children[count]
                    copy_state(state, child)
                    _move(deal, child, pile, target)
                    _settle(deal, child)
                    label(child, parent, card << 6 | onto, stage, _cost(deal, child))
                    count += 1
        left, child = state[_WASTE] & ALL_CARDS, children[count]
        stock = left & -1 << (state[_WASTE] >> 52)
        if stock or (left and state[_REDEALS] < deal.last_redeal):
            copy_state(state, child)
            child[_WASTE] = left | (lowest_bit(stock) + 1 if stock else 0) << 52
            child[_REDEALS] += not stock
            _settle(deal, child)
            label(child, parent, _TURN, stage + 1, _cost(deal, child))
            count += 1
    return count


def search(game: Game, start: Position, budget: Budget) -> Solution:
    numbering, hand = by_height(start.base), talon(start)
    deal = Deal(
        talon=words(numbering.numbers(hand)),
        last_redeal=int(game.options["passes"]) - 1,
        needed_home=needed_home(game, start.base, numbering),
    )
    state = (
        *sorted(numbering.mask(start.piles[name].cards) for name in ARMS),
        numbering.mask(start.piles["r1"].cards),
        numbering.mask_of_piles(start, game.foundations),
        (1 << len(hand)) - 1 | start.size("w") << 52,
        start.redeals,
    )
    path = explore(expand, deal, state, budget, visits=4)
    line = Line(game, start)
    for code, after in path.steps:
        onto = code & 63
        if code == _TURN:
            line.turn_stock()
        elif onto >= _TO_CENTRE:
            line.play(Transfer(numbering.cards[code >> 6], "f" if onto == _UP else "r1"))
        else:
            host = numbering.cards[onto] if onto < _EMPTY_ARM else None
            line.move_onto(numbering.cards[code >> 6], host, ARMS)
        line.send_up(numbering.cards_in(after[_HOME]))
    return Solution(path.verdict, tuple(line.moves))
