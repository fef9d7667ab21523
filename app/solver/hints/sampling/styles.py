"""How each kind of game is sampled, chosen by what it declares. Light to import."""

import math
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from app.rules.cards import ANY_CARD
from app.rules.game import Game
from app.rules.games.aces_up import AcesUp
from app.rules.games.klondike import Klondike
from app.rules.games.pyramid import Pyramid
from app.rules.packs import ONE_PACK
from app.rules.piles import WASTE, Role
from app.rules.sources import AnyFaceUp, Runs
from app.rules.stocks import ToColumns, ToWaste
from app.rules.table import Goal, Table
from app.rules.targets import KINGS, Column
from app.solver.choice import is_cleared_by_streaks
from app.solver.engine import can_play

# The nodes of the narrowest beam that still finds its way.
_LEAST_BEAM = 640


class Policy(IntEnum):
    """The rules of thumb of a rollout. Those for building are named after their best-known game."""

    KLONDIKE = 0
    FLORENTINE = 1
    YUKON = 2
    SPIDER = 3
    STREAKS = 4
    PAIRS = 5
    ACES_UP = 6


class Weights(NamedTuple):
    """What a card of a building game adds to the distance from a win, in halves."""

    # Until it is on a foundation; more while it is in the stock or waste, or lies face down.
    card: int = 1
    stock: int = 1
    face_down: int = 2
    # On a card that does not take it; on one that takes it but cannot move with it.
    misfit: int = 2
    mixed: int = 0
    # At the foot of a column, unless it is a King; at any foot.
    low_foot: int = 0
    foot: int = 0
    # For each of a column's first three misfits or face-down cards, so that short ones go first.
    mess: int = 0


class Style(NamedTuple):
    """The numbers are those that won most often."""

    policy: Policy
    weights: Weights = Weights()
    # Where the stock's order is known, learned merits take the place of the rules of thumb.
    trained: bool = False
    # The search: its size, and whether it keeps to the nearest few nodes at each depth.
    nodes: int = 4096
    beam: bool = False
    # How many ways to each new card are tried, and in all; what the distance weighs in the pick.
    ways: int = 24
    most_ways: int = 256
    greed: float = 2
    # A card that the stock passes is played if no other can miss its place, to save redeals.
    thrifty: bool = False
    # No card is taken from the waste until the whole stock has been seen.
    looks_first: bool = False
    # Dead ends that a rollout may back out of, and how much each cheapens a win.
    retries: int = 0
    hindsight: float = 0.0
    # A lost rollout is worth `near * decay ** distance` of a win.
    near: float = 0.3
    decay: float = 0.85
    # What a step costs, and a draw that could wait, in wins; what a redeal costs, in steps.
    step_cost: float = 0.0002
    draw_cost: float = 0.0
    redeal_cost: int = 2
    # The limits of one decision's rollouts.
    steps: int = 200_000
    samples: int = 300

    @property
    def goes_by_tidiness(self) -> bool:
        """Whether the beam's tidiest way is taken, as rollouts win too seldom to choose by."""
        return self.beam and self.most_ways == 1

    def reduced(self, share: float) -> "Style":
        """With this share of the rollouts and of a beam, which does their work."""
        steps, samples = math.ceil(share * self.steps), math.ceil(share * self.samples)
        nodes = max(math.ceil(share * self.nodes), _LEAST_BEAM) if self.beam else self.nodes
        return self._replace(steps=steps, samples=samples, nodes=min(nodes, self.nodes))


_RUNS = Style(Policy.KLONDIKE, retries=20, hindsight=0.05, ways=8, greed=0, step_cost=0.002)
_ENDLESS_STOCK = _RUNS._replace(draw_cost=0.02)
_KLONDIKE = Style(
    Policy.KLONDIKE,
    trained=True,
    nodes=1024,
    ways=8,
    most_ways=8,
    greed=0,
    near=0.1,
    decay=0.9,
    step_cost=0.0004,
    draw_cost=0.02,
    steps=100_000,
)
_KLONDIKE_IN_THREES = _KLONDIKE._replace(looks_first=True)
_KLONDIKE_IN_ONES = _KLONDIKE._replace(
    thrifty=True,
    most_ways=16,
    retries=10,
    hindsight=0.05,
    draw_cost=0.002,
    redeal_cost=24,
    steps=200_000,
)
# A passed card may be gone for good, so hindsight misleads and longer ways pay.
_FEW_PASSES = _RUNS._replace(retries=0, ways=32, decay=0.9, step_cost=0.0005)
_CANFIELD = _ENDLESS_STOCK._replace(retries=60, hindsight=0.02, ways=16)
_STONEWALL = _RUNS._replace(retries=60, hindsight=0.02, ways=4, step_cost=0.005)
_EASTHAVEN = _RUNS._replace(retries=0, greed=2, decay=0.9, step_cost=0.0005, steps=100_000)
_FORTY_THIEVES = _EASTHAVEN._replace(decay=0.96, steps=50_000)
_FLORENTINE = Style(Policy.FLORENTINE, Weights(2, 0, 0, 0), decay=0.9)
_YUKON = Style(Policy.YUKON, retries=20, hindsight=0.05, ways=6, greed=1, step_cost=0.001)
_SCORPION = Style(Policy.YUKON, Weights(0, 2, 2, 2, low_foot=2), ways=12, greed=0, steps=100_000)
_SPIDER = Style(
    Policy.SPIDER,
    Weights(0, 0, face_down=12, misfit=12, mixed=4, low_foot=4, foot=14, mess=4),
    nodes=16384,
    beam=True,
    ways=1,
    most_ways=1,
    greed=4,
    decay=0.99,
)
# Only with one suit do rollouts win often enough to tell one way from another.
_SPIDER_IN_ONE_SUIT = _SPIDER._replace(nodes=8192, most_ways=3, steps=20_000)
_GOLF = Style(Policy.STREAKS, decay=0.75, steps=300_000, samples=1000)
_TRIPEAKS = _GOLF._replace(samples=600)
_PYRAMID = Style(Policy.PAIRS, retries=30, hindsight=0.01, steps=300_000)
_ACES_UP = Style(Policy.ACES_UP, decay=0.75, step_cost=0.0, steps=300_000, samples=2000)


@cache
def style_for(game: Game) -> Style | None:
    """None for a game that no compiled model plays."""
    if type(game) is Pyramid:
        return _PYRAMID
    if type(game) is Klondike and game.options["passes"] == "unlimited":
        return _KLONDIKE_IN_ONES if game.draws == 1 else _KLONDIKE_IN_THREES
    if type(game) is AcesUp:
        return _ACES_UP
    if game.is_declared and _fits_streaks_model(game.table):
        return _TRIPEAKS if game.table.overlaps else _GOLF
    column = game.table.tableau.takes
    if not can_play(game) or not isinstance(column, Column) or WASTE in game.targets:
        return None
    if game.stock.gathers_tableau or game.has_pairs:
        return None
    # A deal that spaces hold up is made after filling them, with whatever card is at hand.
    needs_filled = isinstance(game.stock, ToColumns) and game.stock.needs_filled
    if needs_filled and column.when_empty != ANY_CARD:
        return None
    return _building_style(game.table, column)


def _fits_streaks_model(table: Table) -> bool:
    roles = {Role.TABLEAU, Role.STOCK, Role.WASTE}
    return is_cleared_by_streaks(table) and table.pack == ONE_PACK and table.groups.keys() <= roles


def _building_style(table: Table, column: Column) -> Style:
    lifts, stock = table.tableau.gives, table.stock
    if isinstance(lifts, AnyFaceUp):
        return _YUKON if table.goal is Goal.FOUNDATIONS else _SCORPION
    if table.goal in (Goal.RUNS_REMOVED, Goal.SUITS_IN_PLACE):
        return _SPIDER_IN_ONE_SUIT if len(table.pack.suits) == 1 else _SPIDER
    if not isinstance(lifts, Runs):
        return _FLORENTINE
    if isinstance(stock, ToColumns):
        return _EASTHAVEN
    if not isinstance(stock, ToWaste):
        return _STONEWALL
    if stock.passes:
        return _FORTY_THIEVES if table.pack.has_twins else _FEW_PASSES
    return _ENDLESS_STOCK if column.when_empty == KINGS else _CANFIELD
