"""One compiled engine for every declared game. Importing this file does not load numba."""

from app.rules.cards import ANY_CARD, NO_CARD
from app.rules.game import Game
from app.rules.sources import AnyFaceUp, Runs, Source, Uncovered
from app.rules.stocks import (
    FaceUp,
    Gathering,
    ShuffledPackets,
    ShuffledRows,
    Stock,
    ToColumns,
    ToWaste,
)
from app.rules.targets import (
    BELOW_BASE,
    Column,
    Foundation,
    Neighbours,
    Outranked,
    Pairs,
    Place,
    Space,
    Target,
)

MOST_PILES, MOST_CARDS = 62, 104
_SOURCES = (Source, Runs, AnyFaceUp, Uncovered)
_STOCKS = (Stock, FaceUp, ToWaste, ToColumns, Gathering, ShuffledPackets, ShuffledRows)
_TARGETS = (Column, Foundation, Space, Neighbours, Place, Pairs, Outranked)


def can_play(game: Game) -> bool:
    """Whether the game's table says all about its play, in words that the engine knows."""
    table, stock = game.table, game.stock
    return (
        game.is_declared
        and len(table.roles) <= MOST_PILES
        and len(table.pack) <= MOST_CARDS
        and type(stock) in _STOCKS
        and all(type(rule) in _SOURCES for rule in table.sources.values())
        and all(type(rule) in _TARGETS for rule in table.targets.values())
        and not (isinstance(stock, Gathering) and stock.columns != table.tableau.names)
        # The engine knows a card only by its face, and that by its height above the base rank.
        and not (stock.shuffles and table.pack.has_twins)
        and not (table.base_varies and any(map(_names_ranks, table.targets.values())))
        # Of a foundation it keeps only the size.
        and not (table.names_foundations and table.sources.keys() & game.foundations)
    )


def _names_ranks(rule: Target) -> bool:
    if isinstance(rule, Column):
        return rule.when_empty not in (ANY_CARD, NO_CARD, BELOW_BASE)
    return isinstance(rule, Neighbours | Pairs | Outranked | Place)
