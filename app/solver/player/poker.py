"""Poker: try the card in each row, and fill the rest from samples of the cards not yet seen."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from app.rules.cards import SUITS, Cards, card_of
from app.rules.game import Game
from app.rules.moves import Move, Transfer
from app.rules.piles import STOCK
from app.rules.position import Position
from app.rules.targets import Hand
from app.solver.jit import Words, below, kernel, next_random
from app.solver.player.interface import NEAR_MISS, Estimate, Line
from app.solver.player.seen import unseen_cards
from app.solver.trained import trained

_HINT_SAMPLES = 6000
# What the pass mark's worth of points adds to a win, so that a settled game is still played well.
_SCORE_WEIGHT = 0.3
# The most that a slip adds to a row's appeal, as a share of the pass mark.
_SLIP = 0.02

# All that matters about a row: its ranks, sorted, and whether they share a suit.
Shape = tuple[tuple[int, ...], bool]


class _Shapes(NamedTuple):
    numbers: dict[Shape, int]
    values: Any
    # By shape, rank, and whether the suit matches: the shape with that card, or -1 if full.
    grown: Words


@cache
def _shapes(hand: Hand, choice: int) -> _Shapes:
    """A row is valued as if each place in it took the best of `choice` cards."""
    numbers: dict[Shape, int] = {}
    values: list[float] = []
    grown: list[list[list[int]]] = []

    def visit(ranks: tuple[int, ...], suited: bool) -> int:
        if (ranks, suited) in numbers:
            return numbers[ranks, suited]
        onward = [[-1, -1] for _ in range(14)]
        outcomes = []
        for rank in range(1, 14) if len(ranks) < 5 else ():
            if spare := 4 - ranks.count(rank):
                more = tuple(sorted((*ranks, rank)))
                matching = int(suited and spare == 4) if ranks else 4
                onward[rank] = [visit(more, not ranks), visit(more, matching > 0)]
                outcomes += [values[onward[rank][1]]] * matching
                outcomes += [values[onward[rank][0]]] * (spare - matching)
        if outcomes:
            values.append(float(np.dot(sorted(outcomes), _chances_of_best(len(outcomes), choice))))
        else:
            suits = "CCCCC" if suited else "CCCCD"
            values.append(hand.points(tuple(map(card_of, ranks, suits))))
        grown.append(onward)
        return numbers.setdefault((ranks, suited), len(numbers))

    visit((), True)
    return _Shapes(numbers, np.array(values), np.array(grown, np.int16))


@cache
def _chances_of_best(cards: int, choice: int) -> Any:
    return np.diff(np.linspace(0, 1, cards + 1) ** choice)


def _shape_of(cards: Cards) -> Shape:
    return tuple(sorted(card.rank for card in cards)), len({card.suit for card in cards}) <= 1


class PokerPlayer:
    is_compiled = True
    samples = 2000

    def __init__(self, game: Game, choice: int | None = None) -> None:
        assert game.table.hands
        self._game, self._hand = game, game.table.hands
        fitted = trained(game, "player") or {"choice": self._hand.size}
        self._shapes = _shapes(self._hand, choice or fitted["choice"])

    def choose(self, position: Position, effort: float) -> Line:
        def worth(move: Move) -> float:
            shares = self._shares(position, move, math.ceil(effort * _HINT_SAMPLES), False)
            return float((shares >= 1).mean() + _SCORE_WEIGHT * shares.mean())

        return (max(self._game.legal_moves(position), key=worth),)

    def estimate(
        self, position: Position, move: Move | None, samples: int, as_dealt: bool
    ) -> Estimate:
        shares = self._shares(position, move, samples, as_dealt)
        return Estimate.of(np.where(shares >= 1, 1, NEAR_MISS * shares**2).tolist())

    def _shares(self, position: Position, move: Move | None, samples: int, as_dealt: bool) -> Any:
        """Of the pass mark, at the end of each sample. Without a move, the rollout makes it."""
        *rest, shown = position.piles[STOCK].cards
        chosen = move.target if isinstance(move, Transfer) else None
        hands = [
            position.piles[name].cards + (shown,) * (name == chosen)
            for name in self._game.table.tableau.names
        ]
        rows = [
            (self._shapes.numbers[_shape_of(h)], SUITS.index(h[0].suit) if h else 0) for h in hands
        ]
        known = [shown] * (not move) + rest[::-1] * as_dealt
        deck = [(c.rank, SUITS.index(c.suit)) for c in (*known, *unseen_cards(position))]
        scores, slip = np.empty(samples), as_dealt * _SLIP * self._hand.pass_mark
        counts = len(known), len(rest) + (not move)
        _fill(np.array([rows, rows]), np.array(deck), *counts, *self._shapes[1:], slip, scores)
        return scores / self._hand.pass_mark


@kernel
def _fill(
    both: Words,
    deck: Words,
    known: int,
    to_come: int,
    values: Any,
    grown: Words,
    slip: float,
    scores: Any,
) -> None:
    """Finish the game once for each score, putting every card where it adds most value.

    `both` has the rows twice, once as scratch. The first cards of the deck are `known` to come.
    """
    state, start, rows = to_come, both[0], both[1]
    for sample in range(len(scores)):
        for row in range(len(rows)):
            rows[row, 0], rows[row, 1] = start[row, 0], start[row, 1]
        for dealt in range(to_come):
            state = next_random(state)
            pick = dealt + below(len(deck) - dealt, state) * (dealt >= known)
            rank, suit = deck[pick, 0], deck[pick, 1]
            deck[pick, 0], deck[pick, 1] = deck[dealt, 0], deck[dealt, 1]
            deck[dealt, 0], deck[dealt, 1] = rank, suit
            best, best_shape, best_gain = 0, 0, -1000.0
            for row in range(len(rows)):
                shape = grown[rows[row, 0], rank, 1 if rows[row, 1] == suit else 0]
                gain = (
                    values[shape]
                    - values[rows[row, 0]]
                    + slip * (state >> 8 * row + 20 & 255) / 255
                )
                if shape >= 0 and gain > best_gain:
                    best, best_shape, best_gain = row, shape, gain
            rows[best, 0], rows[best, 1] = best_shape, suit
        scores[sample] = 0
        for row in range(len(rows)):
            scores[sample] += values[rows[row, 0]]
