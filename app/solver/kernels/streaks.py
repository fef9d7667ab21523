"""Golf, TriPeaks and Black Hole: clear the table onto the waste, one rank up or down.

A step draws until a free card fits, then plays it. Drawing further first gains nothing: the same
card would top the waste, with less stock left. For that reason too, lateness is cards drawn.
"""

from typing import NamedTuple

from app.rules.cards import DECK
from app.rules.game import Game
from app.rules.moves import Transfer, Turn
from app.rules.piles import STOCK, WASTE
from app.rules.position import Position
from app.rules.targets import Neighbours
from app.solver.bitboards import ALL_CARDS, BY_RANK, covers_of, uncovered
from app.solver.budget import Budget
from app.solver.complete import CompleteSearch
from app.solver.frontier import WON, label
from app.solver.jit import Words, kernel, lowest_bit, words
from app.solver.outcome import Solution
from app.solver.recorder import Recorder


class StreaksProblem(NamedTuple):
    covers: Words
    # For each rank, the cards that go on it.
    takes: Words
    # The ranks of the stock, in the order drawn.
    stock: Words


@kernel
def expand(problem: StreaksProblem, parents: Words, stage: int, children: Words) -> int:
    """A state is the cards on the table with the waste's rank above them, then cards drawn."""
    count = 0
    for parent in range(len(parents)):
        table, rank = parents[parent, 0] & ALL_CARDS, parents[parent, 0] >> 52
        free = uncovered(table, problem.covers, table)
        for drawn in range(parents[parent, 1], len(problem.stock) + 1):
            fitting = free & problem.takes[rank]
            free ^= fitting
            while fitting:
                card = lowest_bit(fitting)
                fitting &= fitting - 1
                left = table ^ 1 << card
                cost = 1 + drawn if left else WON
                child = children[count]
                label(child, parent, card, stage + 1, cost)
                child[0], child[1] = left | card >> 2 << 52, drawn
                count += 1
            if not free or drawn == len(problem.stock):
                break
            rank = problem.stock[drawn]
    return count


def search(game: Game, start: Position, budget: Budget) -> Solution:
    numbering, waste = BY_RANK, game.targets[WASTE]
    assert isinstance(waste, Neighbours)
    covers = covers_of(game, start)
    stock = start.piles[STOCK].cards if STOCK in start.piles else ()
    problem = StreaksProblem(
        covers=numbering.table(lambda card: covers.get(card, ())),
        takes=words(
            numbering.mask(card for card in DECK if card.rank in ranks)
            for ranks in map(waste.ranks_on, range(1, 14))
        ),
        stock=words(card.rank - 1 for card in reversed(stock)),
    )
    state = (numbering.mask(covers) | start.piles[WASTE].cards[-1].rank - 1 << 52, 0)
    path = CompleteSearch(expand, problem, state, beam=64).run(budget)
    line = Recorder(game, start)
    draws = 0
    for card, (_, drawn) in path.steps:
        line.play(*[Turn.DRAW] * (drawn - draws))
        draws = drawn
        line.play(Transfer(numbering.cards[card], WASTE))
    return Solution(path.verdict, tuple(line.moves))
