"""Foundations that count up by steps in any suit: how soon they need a card."""

from app.rules.cards import KING, Card
from app.rules.game import Game
from app.rules.position import Position


def ranks_to_come(game: Game, position: Position) -> list[list[int]]:
    """For each foundation that is not complete, the ranks that it still takes, in order."""
    return [
        [(first + rule.step * later - 1) % KING + 1 for later in range(rule.size - size)]
        for name, rule in game.foundations.items()
        for first, size in [(rule.next_rank(position, name), position.size(name))]
        if first
    ]


def wait_of(game: Game, position: Position, card: Card) -> int:
    """The fewest cards that a foundation takes before this one."""
    orders = ranks_to_come(game, position)
    return min(ranks.index(card.rank) for ranks in orders if card.rank in ranks)
