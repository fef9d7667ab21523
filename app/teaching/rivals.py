"""Cards that overlap and leave in pairs: whether those of two ranks can still all be paired."""

from app.rules.cards import KING, OF_RANK, Card
from app.rules.game import Game
from app.rules.piles import DISCARD, STOCK
from app.rules.position import Position


class Rivals:
    """The cards of two ranks that pair, as they stand in each other's way."""

    def __init__(self, game: Game, position: Position, rank: int) -> None:
        table = game.table
        assert table.overlaps
        self.cards = (OF_RANK[rank] | OF_RANK[KING - rank]) - {*position.piles[DISCARD].cards}
        laid = {n: top for n in table.tableau.names if (top := position.top(n)) in self.cards}
        # For each that lies in the pyramid, those that must go before it is free.
        self.over = {
            card: {laid[n] for n in table.overlaps.lying_over(name) if n in laid}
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


def is_stranded(game: Game, position: Position) -> bool:
    """Whether the cards in sight prove that some can never be paired, however the stock lies."""
    if not (game.table.pairs and game.table.overlaps) or position.unseen().keys() - {STOCK}:
        return False
    ranks = (Rivals(game, position, rank) for rank in range(1, KING // 2 + 1))
    return not all(rivals.can_clear(rivals.cards) for rivals in ranks)
