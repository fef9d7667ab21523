"""One compiled engine for every declared game. Importing this file does not load numba."""

from app.rules.cards import ANY_CARD, NO_CARD
from app.rules.game import Game
from app.rules.piles import DISCARD, STOCK
from app.rules.sources import AnyFaceUp, Runs, Source, Uncovered
from app.rules.stocks import Gathering, Stock, ToColumns, ToWaste
from app.rules.table import BaseCard, BaseChosen
from app.rules.targets import Column, Foundation, Neighbours, Outranked, Pairs, Space, Target

MOST_PILES, MOST_CARDS = 31, 104
_SOURCES = (Source, Runs, AnyFaceUp, Uncovered)
_TARGETS, _DISCARDS = (Column, Foundation, Space, Neighbours), (Pairs, Outranked)


def can_play(game: Game) -> bool:
    """Whether the game's table says all about its play, in words that the engine knows."""
    table = game.table
    base_varies = any(isinstance(step, BaseCard | BaseChosen) for step in table.deal)
    return (
        game.is_declared
        and len(table.roles) <= MOST_PILES
        and len(table.pack) <= MOST_CARDS
        and type(table.stock) in (Stock, ToWaste, ToColumns, Gathering)
        and STOCK not in table.targets
        and DISCARD not in table.sources
        and all(type(rule) in _SOURCES for rule in table.sources.values())
        and all(
            type(rule) in (_DISCARDS if name == DISCARD else _TARGETS)
            for name, rule in table.targets.items()
        )
        # Only the tableau overlaps or is gathered, and it is gathered face up.
        and all(isinstance(r, Uncovered) == (r is table.overlaps) for r in table.sources.values())
        and not (isinstance(table.stock, Gathering) and _gathers_oddly(game, table.stock))
        # The engine knows a card only by its height above the base rank.
        and not (base_varies and any(map(_names_ranks, table.targets.values())))
    )


def _gathers_oddly(game: Game, stock: Gathering) -> bool:
    return stock.columns != game.table.tableau.names or bool(game.start("1").unseen())


def _names_ranks(rule: Target) -> bool:
    if isinstance(rule, Column):
        return rule.when_empty not in (ANY_CARD, NO_CARD)
    return isinstance(rule, Neighbours | Pairs | Outranked)
