"""Poker: the best way to split the 25 cards into five hands.

Any card may go to any row with room, so the order of the stock does not matter. Hands are chosen
from the best down, and a choice is dropped once the hands left could not beat the best so far.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from app.rules.cards import SUITS, Card, card_of
from app.rules.game import Game
from app.rules.moves import Transfer
from app.rules.piles import STOCK
from app.rules.position import Position
from app.rules.targets import Hand
from app.solver.bitboards import Numbering
from app.solver.budget import Budget
from app.solver.jit import Words, kernel, words
from app.solver.outcome import Solution, Verdict

# A hand is a word: its points above the mask of its cards.
_CARDS = 25
_ALL = (1 << _CARDS) - 1
_RANK_PLACES = words(13**place for place in range(5))


@kernel
def _improve(
    lists: Words, first: int, placed: int, empty_rows: int, best: Words, work: Words
) -> int:
    """Try every split whose best hand is `lists[0, first]`. Gives the number of hands looked at.

    Row n of `lists` holds the hands still possible after n choices, best first. `best` holds the
    five hands of the best split so far, then its points.
    """
    sizes, places, totals = work[0], work[1], work[2]
    sizes[0], places[0], totals[0] = lists.shape[1], first, 0
    depth = looked = 0
    while depth or places[0] == first:
        place = places[depth]
        hand = lists[depth, place] if place < sizes[depth] else -1
        points = hand >> _CARDS
        if hand < 0 or totals[depth] + (5 - depth) * points <= best[5]:
            depth = max(depth - 1, 0)
            places[depth] += 1
            continue
        looked += 1
        total = totals[depth] + points
        if depth == 4:
            for row in range(5):
                best[row] = lists[row, places[row]]
            best[5] = total
            continue
        # Even if the other hands to come match this one, the worst must bring this much.
        least = best[5] + 1 - total - (3 - depth) * points
        kept, room = 0, empty_rows
        for row in range(depth + 1):
            room -= not lists[row, places[row]] & placed
        for other in lists[depth, place + 1 : sizes[depth]]:
            if other >> _CARDS < least:
                break
            lists[depth + 1, kept] = other
            kept += not other & hand & _ALL and (room > 0 or other & placed != 0)
        depth += 1
        sizes[depth], places[depth], totals[depth] = kept, 0, total
    return looked


def search(game: Game, start: Position, budget: Budget) -> Solution:
    rule, names = game.table.hands, game.table.tableau.names
    assert rule
    stock = start.piles[STOCK].cards[::-1][: _CARDS - start.size(*names)]
    cards = [*stock[::-1], *(card for name in names for card in start.piles[name].cards)]
    numbering = Numbering(sorted(cards, key=lambda card: card.rank))
    rows = [numbering.mask(start.piles[name].cards) for name in names]
    hands = _possible_hands(rule, numbering.cards, rows)
    lists = np.empty((5, len(hands)), np.int64)
    lists[0] = hands
    best, work = np.full(6, -1, np.int64), np.zeros((3, 5), np.int64)
    verdict = Verdict.UNWINNABLE
    for first, hand in enumerate(hands):
        if 5 * (hand >> _CARDS) <= best[5] or (budget.stop_at_win and best[5] >= rule.pass_mark):
            break
        if budget.is_spent and first:
            verdict = Verdict.UNKNOWN
            break
        budget.states += _improve(lists, first, sum(rows), rows.count(0), best, work)
    if best[5] >= rule.pass_mark:
        verdict = Verdict.WINNABLE
    row_of = _rows_for(numbering, [int(hand) & _ALL for hand in best[:5]], rows)
    return Solution(verdict, tuple(Transfer(card, names[row_of[card]]) for card in stock))


def _possible_hands(rule: Hand, cards: tuple[Card, ...], rows: list[int]) -> Words:
    """Best first. Of the placed cards, a hand holds just those of one row."""
    choices, masks = _choices()
    ranks = words(card.rank - 1 for card in cards)[choices] @ _RANK_PLACES
    flush = np.zeros(len(masks), np.int64)
    for suit in SUITS:
        flush |= masks & sum(1 << i for i, card in enumerate(cards) if card.suit != suit) == 0
    hands = _points(rule)[flush, ranks].astype(np.int64) << _CARDS | masks
    allowed: Words = hands[np.isin(masks & sum(rows), rows)]
    return np.sort(allowed)[::-1]


@cache
def _choices() -> tuple[Words, Words]:
    """Every five of 25, as rising numbers and as masks."""
    choices = np.fromiter(combinations(range(_CARDS), 5), (np.int64, 5))
    return choices, (1 << choices).sum(axis=1)


@cache
def _points(rule: Hand) -> NDArray[np.int8]:
    """The rules' points for a hand, by whether it is of one suit, and by its rising ranks."""
    table = np.zeros((2, 13**5), np.int8)
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] != ranks[4]:
            index = sum(rank * 13**place for place, rank in enumerate(ranks))
            for flush, suits in enumerate(("CDHSC", "CCCCC")):
                hand = tuple(card_of(r + 1, suit) for r, suit in zip(ranks, suits, strict=True))
                table[flush, index] = rule.points(hand)
    return table


def _rows_for(numbering: Numbering, hands: list[int], rows: list[int]) -> dict[Card, int]:
    fresh = iter([hand for hand in hands if not hand & sum(rows)])
    row_of: dict[Card, int] = {}
    for index, row in enumerate(rows):
        hand = next(hand for hand in hands if hand & row) if row else next(fresh)
        row_of |= dict.fromkeys(numbering.cards_in(hand), index)
    return row_of
