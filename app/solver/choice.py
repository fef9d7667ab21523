"""Which compiled search a game gets. It goes by the game's rules, and loads no numba."""

from app.rules.game import Game
from app.rules.games import every_variant
from app.rules.piles import WASTE
from app.rules.sources import TOP_CARD
from app.rules.stocks import Stock, ToWaste
from app.rules.table import Goal, Table
from app.rules.targets import Neighbours
from app.solver import engine

ENGINE = "app.solver.engine.search"
_KERNELS = "app.solver.kernels."
# A kernel serves any game that declares the table of one of these, with which it is checked.
_CHECKED_WITH = {
    "klondike": "klondike",
    "canfield": "klondike",
    "pyramid": "pyramid",
    "aces-up": "aces_up",
    "poker": "poker",
}


def module_for(game: Game) -> str | None:
    """The module whose `search` decides the most deals of this game, if any plays it."""
    if not game.is_declared:
        return None
    if is_cleared_by_streaks(game.table):
        return _KERNELS + "streaks"
    for other in every_variant():
        if other.id in _CHECKED_WITH and other.table == game.table:
            return _KERNELS + _CHECKED_WITH[other.id]
    return ENGINE if engine.can_play(game) else None


def is_cleared_by_streaks(table: Table) -> bool:
    """One pack, whose free tableau cards go only to the waste, with at most one pass of a stock."""
    return (
        table.goal is Goal.TABLEAU_CLEARED
        and not table.pack.has_twins
        and tuple(table.sources) == table.tableau.names
        and (table.tableau.gives is TOP_CARD or table.overlaps is not None)
        and not (table.forced or table.tableau.refilled_from)
        and tuple(table.targets) == (WASTE,)
        and type(table.targets[WASTE]) is Neighbours
        and (type(table.stock) is Stock or table.stock == ToWaste(cards=1, passes=1))
    )
