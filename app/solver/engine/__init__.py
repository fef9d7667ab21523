"""One compiled engine for every declared game. Importing this file does not load numba."""

from app.rules.cards import ANY_CARD, NO_CARD
from app.rules.game import Game
from app.rules.piles import DISCARD, STOCK
from app.rules.sources import AnyFaceUp, Runs, Source, Uncovered
from app.rules.stocks import (
    FaceUp,
    Gathering,
    Shuffled,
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
_TARGETS, _DISCARDS = (Column, Foundation, Space, Neighbours, Place), (Pairs, Outranked)


def can_play(game: Game) -> bool:
    """Whether the game's table says all about its play, in words that the engine knows."""
    table = game.table
    return (
        game.is_declared
        and len(table.roles) <= MOST_PILES
        and len(table.pack) <= MOST_CARDS
        and type(table.stock) in _STOCKS
        and STOCK not in table.targets
        and DISCARD not in table.sources
        and all(type(rule) in _SOURCES for rule in table.sources.values())
        and all(
            type(rule) in (_DISCARDS if name == DISCARD else _TARGETS)
            for name, rule in table.targets.items()
        )
        # Only the tableau overlaps or is gathered, and it is gathered face up.
        and all(isinstance(r, Uncovered) == (r is table.overlaps) for r in table.sources.values())
        and not (
            isinstance(table.stock, Gathering | Shuffled) and _gathers_oddly(game, table.stock)
        )
        and (bool(table.rows) or not isinstance(table.stock, ShuffledRows))
        # The engine knows a card only by its height above the base rank.
        and not (table.base_varies and any(map(_names_ranks, table.targets.values())))
    )


def _gathers_oddly(game: Game, stock: Gathering | Shuffled) -> bool:
    if stock.shuffles and game.table.pack.has_twins:
        return True
    if isinstance(stock, ShuffledPackets) and stock.packet * len(stock.columns) < game.table.size:
        return True
    return stock.columns != game.table.tableau.names or bool(game.start("1").unseen())


def _names_ranks(rule: Target) -> bool:
    if isinstance(rule, Column):
        return rule.when_empty not in (ANY_CARD, NO_CARD, BELOW_BASE)
    return isinstance(rule, Neighbours | Pairs | Outranked | Place)
