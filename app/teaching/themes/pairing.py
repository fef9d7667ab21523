"""The tests of themes about cards that overlap, and leave in pairs that make 13."""

from collections.abc import Iterator

from app.rules.cards import KING, OF_RANK, Card
from app.rules.moves import Pair
from app.rules.piles import DISCARD
from app.rules.position import Position
from app.rules.sources import Uncovered
from app.teaching.themes.case import Case
from app.teaching.words import Words


class _Rivals:
    """The cards of two ranks that pair, as they stand in each other's way."""

    def __init__(self, case: Case, position: Position, rank: int) -> None:
        table = case.game.table
        assert table.overlaps
        self.cards = (OF_RANK[rank] | OF_RANK[KING - rank]) - {*position.piles[DISCARD].cards}
        laid = {n: top for n in table.tableau.names if (top := position.top(n)) in self.cards}
        # For each that lies in the pyramid, those that must go before it is free.
        self.over = {
            card: {laid[n] for n in _covering(table.overlaps, name) if n in laid}
            for name, card in laid.items()
            if card
        }

    def partners(self, card: Card) -> list[Card]:
        """Those that can be free at the same time as it."""
        return sorted(
            other
            for other in self.cards
            if other.rank != card.rank
            if other not in self.over.get(card, ()) and card not in self.over.get(other, ())
        )

    def can_clear(self, left: frozenset[Card]) -> bool:
        """Even if the stock gave its cards just when they were wanted."""
        free = [card for card in left if left.isdisjoint(self.over.get(card, ()))]
        return left.isdisjoint(self.over) or any(
            self.can_clear(left - {high, low})
            for high in free
            for low in free
            if high.rank > low.rank
        )


def stranded_card(case: Case) -> Words | None:
    pair = case.played.move
    if not isinstance(pair, Pair):
        return None
    kept, left = (_Rivals(case, s.after, pair.high.rank) for s in (case.better[0], case.played))
    if left.can_clear(left.cards) or not kept.can_clear(kept.cards):
        return None
    if alone := next((card for card in left.over if not left.partners(card)), None):
        template = (
            "Pairing {high} with {low} strands {card}: its partners all lie over or under it."
        )
        return case.say(template, high=pair.high, low=pair.low, card=alone)
    template = "Pairing {high} with {low} leaves the rest of those ranks blocking each other."
    return case.say(template, high=pair.high, low=pair.low)


def wrong_partner(case: Case) -> Words | None:
    pair = case.played.move
    if not isinstance(pair, Pair):
        return None
    for step in case.better:
        if len(shared := {*step.cards} & {*pair}) == 1:
            (card,), (taken,), (partner,) = shared, {*pair} - shared, {*step.cards} - shared
            template = "{card} is spent on {taken}, and is better kept for {partner}."
            return case.say(template, card=card, taken=taken, partner=partner)
    return None


def spent_stock_card(case: Case) -> Words | None:
    pair = case.played.move
    if not isinstance(pair, Pair) or any(step.move == pair for step in case.better):
        return None
    rivals = _Rivals(case, case.position, pair.high.rank)
    spent, taken = sorted(pair, key=lambda card: card in rivals.over)
    if spent in rivals.over or not rivals.over:
        return None
    if taken not in rivals.over:
        template = "{high} and {low} take nothing from the pyramid, where {card} needs a partner."
        return case.say(template, high=pair.high, low=pair.low, card=next(iter(rivals.over)))
    if others := [card for card in rivals.partners(taken) if card in rivals.over]:
        template = "{card} is spent on {taken}, which has a partner in the pyramid, {partner}."
        return case.say(template, card=spent, taken=taken, partner=others[0])
    return None


def _covering(overlaps: Uncovered, name: str) -> Iterator[str]:
    for cover in overlaps.covers.get(name, ()):
        yield cover
        yield from _covering(overlaps, cover)
