"""When a search may send a card up without considering anything else."""

from functools import cache

from app.rules.autoplay import is_safe
from app.rules.cards import DECK, Card, Cards
from app.rules.game import Game
from app.rules.position import Pile, Position
from app.solver.kernels.machine import Words
from app.solver.kernels.numbering import Numbering


@cache
def needed_home(game: Game, base: int, numbering: Numbering) -> Words:
    """For each card, the cards that must be home before autoplay's `is_safe` lets it go.

    That rule asks each foundation for a least size, so the sizes can be read off one by one.
    """
    won = _won_position(game, base)

    def needed(card: Card) -> list[Card]:
        cards: list[Card] = []
        for name in game.foundations:
            full = won.piles[name].cards
            cards += next(
                full[:size]
                for size in range(len(full) + 1)
                if is_safe(game, won.with_piles({name: Pile(full[:size])}), card, "t1")
            )
        return cards

    return numbering.table(needed)


def foundation_order(game: Game, base: int) -> dict[Card, Cards]:
    """Each card, with the cards under it once it is home."""
    piles = _won_position(game, base).piles.values()
    return {card: cards[:index] for cards, _ in piles for index, card in enumerate(cards)}


def _won_position(game: Game, base: int) -> Position:
    dealt = game.deal(DECK)
    four_suits = len(game.foundations) == 4
    kept = () if four_suits else game.foundations
    piles = {name: pile if name in kept else Pile() for name, pile in dealt.piles.items()}
    position = Position(piles, base)
    for name, foundation in game.foundations.items():
        while wanted := foundation.wants(position, name):
            position = position.with_piles({name: Pile((*position.piles[name].cards, *wanted))})
    return position
