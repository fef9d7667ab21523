"""Aces Up.

Cards are numbered in the order that they reach the table, so a column is a mask and its top card
is the highest bit. A discard is not always right: a card kept may outrank one dealt later.
"""

from typing import NamedTuple

from app.rules.cards import ACE, Card
from app.rules.game import Game
from app.rules.games.aces_up import COLUMNS
from app.rules.moves import Transfer, Turn
from app.rules.position import Position
from app.solver.budget import Budget
from app.solver.kernels.explore import explore
from app.solver.kernels.frontier import WON, copy_state, label
from app.solver.kernels.machine import Words, count_bits, highest_bit, inner, kernel, tune
from app.solver.kernels.numbering import ALL_CARDS, Numbering
from app.solver.line import Line
from app.solver.outcome import Solution

# A state is the four columns, the number of the stock's top card, and no lateness.
_NEXT = 4
# A step is a column's number times 8, plus the column that its top card goes to, or this.
_OUT = 4
_DRAW = 64


class Deal(NamedTuple):
    cards: int
    aces: int
    # The cards that each card outranks.
    lower: Words
    tune: Words


@inner
def _cost(deal: Deal, state: Words) -> int:
    table = state[0] | state[1] | state[2] | state[3]
    if state[_NEXT] == deal.cards and table == deal.aces:
        return WON
    cost, lowest = 1 + deal.tune[0] * count_bits(table & ~deal.aces), 52
    for column in range(4):
        aces = state[column] & deal.aces
        if aces:
            cost += deal.tune[1] * count_bits(state[column] & (1 << highest_bit(aces)) - 1)
        lowest = min(lowest, count_bits(state[column]))
    return int(cost + deal.tune[2] * lowest)


@kernel
def expand(deal: Deal, parents: Words, stage: int, children: Words) -> int:
    count = 0
    for parent in range(len(parents)):
        state, first = parents[parent], count
        outranked = empties = 0
        for column in range(4):
            if state[column]:
                outranked |= deal.lower[highest_bit(state[column])]
            else:
                empties |= 1 << column
        in_play = state[0] | state[1] | state[2] | state[3] | ALL_CARDS >> 52 - deal.cards & -1 << state[_NEXT]
        forced = False
        for column in range(4):
            if not state[column] or forced:
                continue
            card = highest_bit(state[column])
            places = empties | (outranked >> card & 1) << _OUT
            if outranked >> card & 1 and not deal.lower[card] & in_play or outranked >> card & 1 and deal.tune[3]:
                count, places, forced = first, 1 << _OUT, True
            for place in range(_OUT + 1):
                if places >> place & 1:
                    child = children[count]
                    copy_state(state, child)
                    child[column] ^= 1 << card
                    if place != _OUT:
                        child[place] = 1 << card
                    label(child, parent, column * 8 + place, stage, _cost(deal, child))
                    count += 1
        if state[_NEXT] < deal.cards and not forced:
            child = children[count]
            copy_state(state, child)
            for column in range(4):
                child[column] |= 1 << state[_NEXT] + column
            child[_NEXT] += 4
            label(child, parent, _DRAW, stage + 1, _cost(deal, child))
            count += 1
    return count


def search(game: Game, start: Position, budget: Budget) -> Solution:
    table = [card for name in COLUMNS for card in start.piles[name].cards]
    numbering = Numbering((*table, *reversed(start.piles["s"].cards)))

    def lower(card: Card) -> list[Card]:
        return [c for c in numbering.cards if c.suit == card.suit and (c.rank - 2) % 13 < (card.rank - 2) % 13]

    deal = Deal(
        cards=len(numbering.cards),
        aces=numbering.mask(card for card in numbering.cards if card.rank == ACE),
        lower=numbering.table(lower),
        tune=tune(2,2,1,0),
    )
    state = (*(numbering.mask(start.piles[name].cards) for name in COLUMNS), len(table), 0)
    path = explore(expand, deal, state, budget, visits=6)
    line = Line(game, start)
    for code, _ in path.steps:
        if code == _DRAW:
            line.play(Turn.DRAW)
        else:
            card = line.position.piles[COLUMNS[code // 8]].cards[-1]
            line.play(Transfer(card, (*COLUMNS, "x")[code % 8]))
    return Solution(path.verdict, tuple(line.moves))
