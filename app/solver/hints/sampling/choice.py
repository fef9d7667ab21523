"""Which way to the next new card does best over many samples of the unseen cards."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from app.rules.cards import ACE
from app.rules.game import Game
from app.rules.moves import Move, Play
from app.rules.position import NO_BASE, Position
from app.solver.hints.sampling import table as compact
from app.solver.hints.sampling.encoding import Encoded, decode, encode
from app.solver.hints.sampling.horizon import explore
from app.solver.hints.sampling.table import Ints, Records
from app.solver.hints.sampling.trials import DEEPEST, try_samples

_MOST_TABLES = 4096
_MOVES_A_REDEAL = 2


class Style(NamedTuple):
    """How one game is sampled. The numbers are those that won most often."""

    family: int
    # Dead ends that a play-out may back out of, and how much each cheapens a win.
    retries: int = 0
    hindsight: float = 0.0
    # A lost play-out is worth `near * decay ** distance` of a win.
    near: float = 0.3
    decay: float = 0.85
    # How many ways to each new card are tried, and what a card cleared weighs in picking them.
    ways: int = 24
    greed: int = 2
    # What a move costs, and a draw that could wait, in wins.
    move_cost: float = 0.0002
    draw_cost: float = 0.0
    # The limits of one decision.
    moves: int = 300_000
    samples: int = 300


_BUILDING = Style(compact.RUNS, retries=20, hindsight=0.05, ways=8, greed=0, move_cost=0.002)
STYLES = {
    "klondike": _BUILDING._replace(draw_cost=0.02),
    "canfield": _BUILDING._replace(retries=60, hindsight=0.02, ways=16, draw_cost=0.02),
    "stonewall": _BUILDING._replace(retries=60, hindsight=0.02, ways=4, move_cost=0.005),
    "florentine": Style(compact.CROSS, decay=0.9),
    "scorpion": Style(compact.SCORPION, ways=12, greed=0, moves=100_000),
    "golf": Style(compact.STREAKS, decay=0.75, samples=1000),
    "tripeaks": Style(compact.STREAKS, decay=0.75, samples=600),
    "pyramid": Style(compact.PAIRS, retries=30, hindsight=0.01),
    "aces-up": Style(compact.ACES_UP, decay=0.75, move_cost=0.0, samples=2000),
}


def _style_for(game: Game) -> Style:
    style = STYLES[game.id]
    if game.id == "klondike" and game.options["passes"] != "unlimited":
        # A passed card may be gone for good, so hindsight misleads and longer ways pay.
        return style._replace(retries=0, ways=32, decay=0.9, move_cost=0.0005)
    return style


def best_line(game: Game, position: Position) -> list[Move]:
    """A line to a win or a new card; failing those, to the most cards played; or none."""
    style = _style_for(game)
    if position.base == NO_BASE:
        return [_best_base(game, position, style)]
    encoded = encode(game, position, style.family)
    tables, tree = _explore(encoded, take_down=False)
    if game.id == "klondike" and not _ways_on(tables, tree, style) and tables["left"][-1]:
        tables, tree = _explore(encoded, take_down=True)
    if tables["left"][-1] and (ways := _ways_on(tables, tree, style)):
        costs = style.move_cost * (tree[ways, 2] + _MOVES_A_REDEAL * tables["redeals_made"][ways])
        if encoded.table["redeals_left"] == compact.UNLIMITED:
            costs += [
                style.draw_cost * (compact.unpack(m)[2] == compact.DRAW) for m in tree[ways, 1]
            ]
        end = ways[_likeliest(encoded, tables[ways], costs, style)]
    else:
        end = int(tables["left"].argmin())
    moves = []
    while end:
        moves.append(int(tree[end, 1]))
        end = tree[end, 0]
    return decode(game, position, encoded, moves[::-1])


def _explore(encoded: Encoded, take_down: bool) -> tuple[Records, Ints]:
    tables = np.empty(_MOST_TABLES, compact.TABLE)
    tables[0] = encoded.table
    tree = np.zeros((_MOST_TABLES, 3), np.int64)
    keys, moves = np.zeros(2 * _MOST_TABLES, np.int64), np.empty(compact.MOST_MOVES, np.int64)
    size = explore(encoded.deal, tables, tree, keys, moves, take_down)
    return tables[:size], tree[:size]


def _ways_on(tables: Records, tree: Ints, style: Style) -> list[int]:
    """The tables that show a new card: for each such card, the most promising few."""
    unseen = tables["unseen"]
    found = np.flatnonzero(unseen != unseen[0])
    found = found[np.argsort(tree[found, 2] + style.greed * tables["left"][found], kind="stable")]
    taken: Counter[int] = Counter()
    ways = []
    for index, shown in zip(found.tolist(), unseen[found].tolist(), strict=True):
        taken[shown] += 1
        if taken[shown] <= style.ways:
            ways.append(index)
    return ways


class _Sampler:
    """Plays out tables in samples of one position's unseen cards."""

    def __init__(self, encoded: Encoded, style: Style) -> None:
        self._deal, self._style = encoded.deal, style
        self._state = self._unseen = int(encoded.table["unseen"])
        self._scratch = (
            np.empty(DEEPEST + 2, compact.TABLE),
            np.empty((DEEPEST + 2, compact.MOST_MOVES + 1), np.int64),
            np.zeros(4096, np.int64),
        )
        self._worth = style.near * style.decay ** np.arange(64.0)
        self._worth[0] = 1

    def add_to(self, totals: Records, rivals: Records, moves: int) -> int:
        """Spend about this many moves, and give the number of samples that they paid for."""
        style = self._style
        samples, self._state = try_samples(
            self._deal,
            self._unseen,
            rivals,
            totals,
            self._worth,
            self._scratch,
            self._state,
            (style.samples, moves, style.retries),
            style.hindsight,
        )
        return samples


def _likeliest(encoded: Encoded, rivals: Records, costs: Records, style: Style) -> int:
    """Successive halving: each round of samples drops the worse half of the rivals."""
    sampler = _Sampler(encoded, style)
    rounds = math.ceil(math.log2(len(rivals)))
    alive, totals, samples = np.arange(len(rivals)), np.zeros(len(rivals)), 0
    for _ in range(rounds):
        samples += sampler.add_to(totals, rivals[alive], style.moves // rounds)
        means = totals / samples
        # Costs shrink with the stakes, or they would decide every game that looks poor.
        merits = means - costs[alive] * math.sqrt(means.max())
        kept = np.argsort(-merits, kind="stable")[: (len(alive) + 1) // 2]
        alive, totals = alive[kept], totals[kept]
    return int(alive[0])


def _prospects(game: Game, position: Position, moves: int) -> float:
    style = _style_for(game)
    encoded = encode(game, position, style.family)
    total = np.zeros(1)
    samples = _Sampler(encoded, style).add_to(total, np.full(1, encoded.table), moves)
    return float(total[0] / samples)


def _best_base(game: Game, position: Position, style: Style) -> Move:
    """The first move of a Canfield whose base rank the player chooses."""

    def with_its_base(play: Play) -> float:
        card = position.piles[play.shifts[0].source].cards[-1]
        return _prospects(game, position._replace(base=card.rank), style.moves // 4)

    return max(game.plays(position), key=with_its_base).move


def load(game: Game) -> None:
    """Run each piece of compiled code once."""
    position = game.start("1")._replace(base=ACE)
    _explore(encode(game, position, STYLES[game.id].family), take_down=False)
    _prospects(game, position, moves=1)
