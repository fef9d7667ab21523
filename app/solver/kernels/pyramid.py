"""Pyramid.

A step turns the stock no further than a pair needs, and takes the pair. With the same cards left,
an earlier place in the stock can always be turned into a later one, so lateness is that place.
A King needs no partner and can only be in the way, so it leaves as soon as it shows.
"""

from typing import NamedTuple

import numpy as np

from app.rules.cards import KING, Card
from app.rules.game import Game
from app.rules.moves import Pair, Transfer
from app.rules.piles import DISCARD, WASTE
from app.rules.position import Position
from app.rules.stocks import ToWaste
from app.rules.table import Goal
from app.solver.bitboards import BY_RANK, covers_of, list_remaining, talon, uncovered
from app.solver.budget import Budget
from app.solver.complete import CompleteSearch
from app.solver.frontier import WON, label
from app.solver.jit import Words, count_bits, inner, kernel, lowest_bit, words
from app.solver.outcome import Solution, Verdict
from app.solver.recorder import Recorder

# Lateness is the redeals times this, plus the size of the waste.
_PASS = 32


class PairsProblem(NamedTuple):
    """Without its Kings."""

    pyramid: int
    # The cards that must go for a win.
    goal: int
    last_pass: int
    # All the cards that must go before a card is free.
    covers: Words
    # The cards that can ever leave with a card: neither may cover the other.
    partners: Words
    talon: Words
    listed: Words


@inner
def _lacks_partners(problem: PairsProblem, left: int, rank: int) -> bool:
    """Whether some cards of this rank that must go have fewer possible partners between them."""
    needy = left & problem.goal & 15 << 4 * rank
    some = needy
    while some:
        partners, cards = 0, some
        while cards:
            partners |= problem.partners[lowest_bit(cards)]
            cards &= cards - 1
        if count_bits(partners & left) < count_bits(some):
            return True
        some = some - 1 & needy
    return False


@inner
def _take_pair(
    problem: PairsProblem, left: int, one: int, other: int, late: int, parent: int, stage: int,
    children: Words, count: int,
) -> int:  # fmt: skip
    left ^= 1 << one | 1 << other
    if late // _PASS > problem.last_pass:
        return count
    if _lacks_partners(problem, left, one >> 2) or _lacks_partners(problem, left, other >> 2):
        return count
    cost = 1 + late + 6 * count_bits(left & problem.pyramid) if left & problem.goal else WON
    child = children[count]
    label(child, parent, one << 6 | other, stage + 1, cost)
    child[0], child[1] = left, late
    return count + 1


@kernel
def expand(problem: PairsProblem, parents: Words, stage: int, children: Words) -> int:
    """A state is the cards left, then lateness."""
    # After the first state, only a pair that leaves can bring this about, for its own two ranks.
    for rank in range(0 if stage else 12):
        if _lacks_partners(problem, parents[0, 0], rank):
            return 0
    count = 0
    for parent in range(len(parents)):
        left, now = parents[parent, 0], parents[parent, 1]
        waste = now % _PASS
        free = uncovered(left & problem.pyramid, problem.covers, left)
        size = list_remaining(problem.talon, left, problem.listed)
        unpaired = free
        for index in range(size + count_bits(free)):
            if index < size:
                card = problem.listed[index]
                late = now - waste + index + (_PASS if index < waste - 1 else 0)
                others = free | (1 << problem.listed[index + 1] if index + 1 < size else 0)
            else:
                card, late = lowest_bit(unpaired), now
                unpaired &= unpaired - 1
                others = unpaired
            others &= problem.partners[card]
            while others:
                other = lowest_bit(others)
                others &= others - 1
                count = _take_pair(problem, left, card, other, late, parent, stage, children, count)
    return count


def search(game: Game, start: Position, budget: Budget) -> Solution:
    stock, numbering = game.stock, BY_RANK
    assert isinstance(stock, ToWaste)
    assert stock.passes
    covers = {card: over for card, over in covers_of(game, start).items() if card.rank != KING}
    hand = [card for card in talon(start) if card.rank != KING]

    def partners(card: Card) -> list[Card]:
        return [
            other
            for other in (*covers, *hand)
            if card.rank + other.rank == KING
            and other not in covers.get(card, ())
            and card not in covers.get(other, ())
        ]

    left = numbering.mask((*covers, *hand))
    problem = PairsProblem(
        pyramid=numbering.mask(covers),
        goal=left if game.table.goal is Goal.DISCARDED else numbering.mask(covers),
        last_pass=stock.passes - 1,
        covers=numbering.table(lambda card: covers.get(card, ())),
        partners=numbering.table(partners),
        talon=words(numbering.numbers(hand)),
        listed=np.zeros(_PASS, np.int64),
    )
    line = Recorder(game, start)
    _clear_kings(line)
    if game.is_won(line.position):
        return line.as_win()
    waste = sum(card.rank != KING for card in start.piles[WASTE].cards)
    state = (left, start.redeals * _PASS + waste)
    path = CompleteSearch(expand, problem, state, beam=32).run(budget)
    if path.verdict is not Verdict.WINNABLE:
        return Solution(path.verdict)
    for code, _ in path.steps:
        pair = Pair.of(numbering.cards[code >> 6], numbering.cards[code & 63])
        while not all(c in covers or c in map(line.position.top, "sw") for c in pair):
            line.turn_stock()
            _clear_kings(line)
        line.play(pair)
        _clear_kings(line)
    return line.as_win()


def _clear_kings(line: Recorder) -> None:
    while not line.game.is_won(line.position):
        piles = line.position.piles
        kings = (
            cards[-1]
            for name, source in line.game.sources.items()
            if (cards := piles[name].cards) and cards[-1].rank == KING
            if source.reach(line.position, name)
        )
        if not (king := next(kings, None)):
            return
        line.play(Transfer(king, DISCARD))
