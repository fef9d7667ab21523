"""Learning from a beam that failed: the cards at which it stuck cost more in the next.

This is guided local search. A toll is for one face in one kind of place, and fades with each beam.
"""

from itertools import pairwise

import numpy as np

from app.rules.game import Game
from app.solver.engine.board import Board
from app.solver.engine.costs import PLACES, UNIT, costs_for
from app.solver.engine.tables import DOWN, piles_in, tables_for
from app.solver.jit import Words

# For a card that a foundation wants; or, in a game without any, one that is out of order.
_WANTED, _OUT_OF_ORDER, _FADE = 1.0, 0.4, 0.8


def no_tolls() -> Words:
    return np.zeros((len(PLACES), DOWN), np.int64)


def raised_tolls(game: Game, tolls: Words, stuck: Board) -> Words:
    tables, costs = tables_for(game), costs_for(game)

    def cards_in(pile: int) -> list[int]:
        start = tables["start"][pile]
        return [card % DOWN for card in stuck[start : start + int(stuck[pile]) + 1].tolist()]

    homes = piles_in(tables["foundations"] & tables["targets"])
    wanted = np.bitwise_or.reduce(
        [0, *(tables["takes"][pile, cards_in(pile)[-1]] for pile in homes)]
    )
    raised = _FADE * tolls
    for pile in piles_in(costs["piles"]):
        for under, face in pairwise(cards_in(pile)):
            place = costs["places"][pile, under, face]
            if homes:
                raised[place, face] += UNIT * _WANTED * (wanted >> face & 1)
            elif PLACES[place] != "suited":
                raised[place, face] += UNIT * _OUT_OF_ORDER
    return raised.astype(np.int64)
