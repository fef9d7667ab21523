"""Poker: try the card in each row, and fill the rest from samples of the cards not yet seen."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from app.rules.cards import SUITS, Cards, card_of
from app.rules.games.poker import ROWS, Poker
from app.rules.moves import Move, Transfer
from app.rules.piles import STOCK
from app.rules.position import Position
from app.solver.hints.sampling.steps import Array, below, next_random
from app.solver.hints.seen import unseen_cards
from app.solver.jit import Words, kernel

_SAMPLES = 6000
# A row is valued as if each place in it took the best of this many cards.
_CHOICE = {"american": 6, "english": 3}
# What the pass mark's worth of points adds to a win, so that a settled game is still played well.
_SCORE_WEIGHT = 0.3

# All that matters about a row: its ranks, sorted, and whether they share a suit.
Shape = tuple[tuple[int, ...], bool]


class _Shapes(NamedTuple):
    numbers: dict[Shape, int]
    values: Array
    # By shape, rank, and whether the suit matches: the shape with that card, or -1 if full.
    grown: Words


@cache
def _shapes(game: Poker) -> _Shapes:
    choice = _CHOICE[game.options["scoring"]]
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
            values.append(game.hand_points(tuple(map(card_of, ranks, suits))))
        grown.append(onward)
        return numbers.setdefault((ranks, suited), len(numbers))

    visit((), True)
    return _Shapes(numbers, np.array(values), np.array(grown, np.int16))


@cache
def _chances_of_best(cards: int, choice: int) -> Array:
    return np.diff(np.linspace(0, 1, cards + 1) ** choice)


def _shape_of(cards: Cards) -> Shape:
    return tuple(sorted(card.rank for card in cards)), len({card.suit for card in cards}) <= 1


def best_row(game: Poker, position: Position, share: float = 1) -> list[Move]:
    """The best move, by this share of the usual samples."""
    scores = _scores(game, position, math.ceil(share * _SAMPLES))

    def worth(move: Move) -> float:
        passes, mean = (scores[move] >= game.pass_mark).mean(), scores[move].mean()
        return float(passes + _SCORE_WEIGHT * mean / game.pass_mark)

    return [max(scores, key=worth)]


def pass_shares(game: Poker, position: Position, samples: int = _SAMPLES) -> dict[Move, float]:
    """For each legal move, the share of samples that reach the pass mark after it."""
    scores = _scores(game, position, samples)
    return {move: float((ends >= game.pass_mark).mean()) for move, ends in scores.items()}


def _scores(game: Poker, position: Position, samples: int) -> dict[Move, Array]:
    shapes = _shapes(game)
    card = position.piles[STOCK].cards[-1]
    rows = {name: position.piles[name].cards for name in ROWS}
    deck = [(unseen.rank, SUITS.index(unseen.suit)) for unseen in unseen_cards(position)]

    def finished(chosen: str) -> Array:
        hands = [(*cards, card) if name == chosen else cards for name, cards in rows.items()]
        start = [(shapes.numbers[_shape_of(h)], SUITS.index(h[0].suit) if h else 0) for h in hands]
        scores = np.empty(samples)
        _fill(
            np.array(start),
            np.array(start),
            np.array(deck),
            position.size(STOCK) - 1,
            shapes.values,
            shapes.grown,
            scores,
        )
        return scores

    return {Transfer(card, name): finished(name) for name in ROWS if len(rows[name]) < 5}


@kernel
def _fill(
    start: Words, rows: Words, deck: Words, to_come: int, values: Array, grown: Words, scores: Array
) -> None:
    """Finish the game once for each score, putting every card where it adds most value."""
    state = to_come
    for sample in range(len(scores)):
        for row in range(5):
            rows[row, 0], rows[row, 1] = start[row, 0], start[row, 1]
        for dealt in range(to_come):
            state = next_random(state)
            pick = dealt + below(len(deck) - dealt, state)
            rank, suit = deck[pick, 0], deck[pick, 1]
            deck[pick, 0], deck[pick, 1] = deck[dealt, 0], deck[dealt, 1]
            deck[dealt, 0], deck[dealt, 1] = rank, suit
            best, best_shape, best_gain = 0, 0, -1000.0
            for row in range(5):
                shape = grown[rows[row, 0], rank, 1 if rows[row, 1] == suit else 0]
                if shape >= 0 and values[shape] - values[rows[row, 0]] > best_gain:
                    best, best_shape, best_gain = row, shape, values[shape] - values[rows[row, 0]]
            rows[best, 0], rows[best, 1] = best_shape, suit
        scores[sample] = 0
        for row in range(5):
            scores[sample] += values[rows[row, 0]]
