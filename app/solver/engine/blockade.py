"""Proving that no column can ever be emptied, where cards come from one pass through a stock.

It plays a more generous game, in which a card that could once lie on top of a column can be built
on for ever. A drawn card still waits until all that were drawn after it could have gone.
"""

from app.rules.cards import Card, Cards, card_of, rank_above
from app.rules.game import Game
from app.rules.piles import STOCK, WASTE, Role
from app.rules.position import Position
from app.rules.sources import TOP_CARD
from app.rules.stocks import ToWaste
from app.rules.table import Goal
from app.rules.targets import Column


def can_be_blocked(game: Game) -> bool:
    """While no column is empty, cards move one at a time, and only to columns and foundations."""
    table, column = game.table, game.table.tableau.takes
    return (
        table.goal is Goal.FOUNDATIONS
        and table.stock == ToWaste(cards=1, passes=1)
        and table.groups.keys() == {Role.TABLEAU, Role.FOUNDATION, Role.STOCK, Role.WASTE}
        and game.sources.keys() == {WASTE, *table.tableau.names}
        and game.sources[WASTE] is TOP_CARD
        and WASTE not in game.targets
        and not table.tableau.refilled_from
        and isinstance(column, Column)
        and (column.by_free_space or table.tableau.gives is TOP_CARD)
    )


def is_blocked(game: Game, position: Position) -> bool:
    """True only with proof."""
    order, piles = game.order, position.piles
    assert order
    built = set[Card]()
    sent_up = {card for n, rule in game.foundations.items() for card in rule.wants(position, n)}

    def empties(cards: Cards, is_column: bool) -> bool:
        for card in reversed(cards):
            if is_column or card.face in built:
                built.update(order.guests(card, position.base))
            if card.face in sent_up:
                sent_up.add(card_of(rank_above(card.rank), card.suit))
            elif card.face not in built:
                return False
        return True

    talon, known = piles[WASTE].cards + piles[STOCK].cards[::-1], -1
    for drawn in range(position.size(WASTE), len(talon) + 1):
        empties(talon[:drawn], is_column=False)
        while known < (known := len(built) + len(sent_up)):
            if any(empties(piles[name].cards, is_column=True) for name in game.table.tableau.names):
                return False
            empties(talon[:drawn], is_column=False)
    return True
