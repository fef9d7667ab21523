"""The orders in which a tableau builds down."""

from collections.abc import Callable

from app.rules.cards import DECK, NO_CARD, OF_RANK, Card, rank_below


class Order:
    """One rank down, King on Ace; but nothing goes on a card of the base rank."""

    def __init__(self, suits_fit: Callable[[Card, Card], bool]):
        self._guests = {
            under: frozenset(c for c in OF_RANK[rank_below(under.rank)] if suits_fit(c, under))
            for under in DECK
        }

    def guests(self, under: Card, base: int) -> frozenset[Card]:
        """The faces that may lie on this card."""
        return NO_CARD if under.rank == base else self._guests[under.face]


ALTERNATE = Order(lambda card, under: card.red != under.red)
IN_SUIT = Order(lambda card, under: card.suit == under.suit)
ANY_SUIT = Order(lambda card, under: True)
