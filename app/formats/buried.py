"""In Golf and its kin only the waste's top card matters, so a board may leave out the others."""

from collections import Counter
from dataclasses import replace

from app.formats.board import Board, sample_deal
from app.formats.foundations import starters
from app.rules.cards import Card, rank_below
from app.rules.game import Game
from app.rules.piles import STOCK, WASTE, Role
from app.rules.targets import Neighbours

_WASTE_ROLES = (Role.WASTE, Role.FOUNDATION)


def with_buried_cards(game: Game, board: Board) -> Board:
    """With the missing cards under the waste's one, if play could have put them there."""
    rule = game.targets.get(WASTE)
    waste = [card for role in _WASTE_ROLES for card in board.others.get(role, []) if card]
    if not isinstance(rule, Neighbours) or len(waste) != 1:
        return board
    # A stock that was left out must not be taken for one that is used up.
    if STOCK in game.roles and Role.STOCK not in board.others:
        return board
    stock = [card for card in board.others.get(Role.STOCK, []) if card]
    buried = list(Counter(game.table.pack.cards) - Counter(board.tableau_cards + stock + waste))
    # One card short is more likely a new deal with a slip in it.
    if len(buried) < 2:
        return board
    first = starters(game, Role.WASTE).values()
    played = [card for card in buried + waste if card not in first]
    turned_up = (
        sample_deal(game).size(WASTE, *game.table.names(Role.STOCK)) - len(stock) - len(first)
    )
    # Each streak starts with a card that was dealt or drawn, and no streak jumps a rank.
    ranks = {card.rank for card in buried + waste}
    islands = sum(rank_below(rank) not in ranks for rank in ranks)
    unbuilt = len(played) - _most_built(rule, played, buried)
    if unbuilt > turned_up or islands > turned_up + len(first) or waste[0] in first:
        return board
    others = {role: cards for role, cards in board.others.items() if role not in _WASTE_ROLES}
    return replace(board, others=others | {Role.WASTE: [*buried, *waste]})


def _most_built(rule: Neighbours, cards: list[Card], hosts: list[Card]) -> int:
    """How many of the cards can each lie on a host of its own: a largest matching."""
    guests: dict[Card, Card] = {}

    def place(card: Card, tried: set[Card]) -> bool:
        for host in hosts:
            if host not in tried and card.rank in rule.ranks_on(host.rank):
                tried.add(host)
                if host not in guests or place(guests[host], tried):
                    guests[host] = card
                    return True
        return False

    return sum(place(card, set()) for card in cards)
