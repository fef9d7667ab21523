"""Cruel. No move is skipped or forced, since any of them changes the next redeal.

A state lists the cards as a redeal reads them, one byte to a card, then marks the places in that
list where a pile begins. Empty piles are left out: nothing goes on them and a redeal skips them.
"""

import numpy as np

from app.rules.game import Game
from app.rules.games.cruel import PILES
from app.rules.moves import Transfer, Turn
from app.rules.piles import ANY_FOUNDATION
from app.rules.position import Position
from app.solver.beam import complete_search
from app.solver.bitboards import ALL_CARDS, by_height, next_up, suit_of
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
)
from app.solver.outcome import Solution
from app.solver.recorder import Recorder

_TOPS, _HOME = 6, 7
_IN_FOURS = 0x111111111111
# A step is a card to build, or these.
_UP, _REDEAL = 64, 128


@inner
def _remove(state: Words, place: int, size: int) -> None:
    for later in range(place, size - 1):
        set_byte(state, later, get_byte(state, later + 1))
    set_byte(state, size - 1, 0)
    before = (2 << place) - 1
    state[_TOPS] = (state[_TOPS] & before | state[_TOPS] >> 1 & ~before) & (1 << size - 1) - 1


@inner
def _insert(state: Words, place: int, size: int, card: int) -> None:
    for later in range(size, place, -1):
        set_byte(state, later, get_byte(state, later - 1))
    set_byte(state, place, card)
    before = (2 << place) - 1
    state[_TOPS] = state[_TOPS] & before | (state[_TOPS] & ~before) << 1


@inner
def _cost(state: Words) -> int:
    """A list with each suit in rising order wins, so count the cards that are out of order."""
    left = ALL_CARDS & ~state[_HOME]
    if not left:
        return WON
    size = count_bits(left)
    cost, previous, pairs = 1 + 4 * size, -9, 0
    for place in range(size):
        card = get_byte(state, place)
        left ^= 1 << card
        lower = left & suit_of(card) & (1 << card) - 1
        pairs += count_bits(lower) * (2 if place < 4 else 1)
        cost += 3 * (lower != 0) + (previous + 4 != card)
        previous = card
    return int(cost + pairs // 4)


@kernel
def expand(place_of: Words, parents: Words, stage: int, children: Words) -> int:
    """`place_of` is scratch, for the place in the list of each card that is on top."""
    count = 0
    for parent in range(len(parents)):
        state = parents[parent]
        size = 52 - count_bits(state[_HOME])
        places, tops = state[_TOPS], 0
        while places:
            card = get_byte(state, lowest_bit(places))
            tops, place_of[card] = tops | 1 << card, lowest_bit(places)
            places &= places - 1
        ups, builds = tops & next_up(state[_HOME]), tops & tops >> 4
        while ups | builds:
            child = children[count]
            copy_state(state, child)
            card = lowest_bit(builds if builds else ups)
            _remove(child, place_of[card], size)
            if builds:
                host = place_of[card + 4]
                _insert(child, host - (host > place_of[card]), size - 1, card)
                builds, step = builds & builds - 1, card
            else:
                child[_HOME] |= 1 << card
                ups, step = ups & ups - 1, card + _UP
            label(child, parent, step, stage + 1, _cost(child))
            count += 1
        if state[_TOPS] != _IN_FOURS & (1 << size) - 1:
            child = children[count]
            copy_state(state, child)
            child[_TOPS] = _IN_FOURS & (1 << size) - 1
            label(child, parent, _REDEAL, stage + 1, _cost(child))
            count += 1
    return count


def search(game: Game, start: Position, budget: Budget) -> Solution:
    numbering = by_height()
    listed: list[int] = []
    tops = 0
    for name in PILES:
        tops |= bool(start.size(name)) << len(listed)
        listed += numbering.numbers(reversed(start.piles[name].cards))
    listed += [0] * (48 - len(listed))
    state = (*packed_bytes(listed), tops, numbering.mask_of_piles(start, game.foundations), 0)
    path = complete_search(expand, np.zeros(52, np.int64), state, budget, beam=16)
    line = Recorder(game, start)
    for code, _ in path.steps:
        if code == _REDEAL:
            line.play(Turn.REDEAL)
        elif code >= _UP:
            line.play(Transfer(numbering.cards[code - _UP], ANY_FOUNDATION))
        else:
            line.move_onto(numbering.cards[code], numbering.cards[code + 4], PILES)
    return Solution(path.verdict, tuple(line.moves))
