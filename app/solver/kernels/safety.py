"""When a search may send a card up without considering anything else."""

from functools import cache

from app.rules.autoplay import is_safe
from app.rules.cards import Card
from app.rules.game import Game
from app.rules.position import Pile, Position, empty
from app.solver.bitboards import Numbering
from app.solver.jit import Words


@cache
def needed_home(game: Game, base: int, numbering: Numbering) -> Words:
    """For each card, the cards that must be home before autoplay's `is_safe` lets it go.

    That rule asks each foundation for a least size, so the sizes can be read off one by one.
    """
    won, column = _won_position(game, base), game.table.tableau.names[0]

    def needed(card: Card) -> list[Card]:
        cards: list[Card] = []
        for name in game.foundations:
            full = won.piles[name].cards
            cards += next(
                full[:size]
                for size in range(len(full) + 1)
                if is_safe(game, won.with_piles({name: Pile(full[:size])}), card, column)
            )
        return cards

    return numbering.table(needed)


def _won_position(game: Game, base: int) -> Position:
    position = Position(empty(game.pile_names), base)
    for name, foundation in game.foundations.items():
        while wanted := foundation.wants(position, name):
            position = position.with_piles({name: Pile((*position.piles[name].cards, *wanted))})
    return position
