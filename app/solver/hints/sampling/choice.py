"""Which way to the next new card does best over many samples of the unseen cards."""

import math
from collections import Counter

import numpy as np

from app.rules.cards import ACE
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import NO_BASE, Position
from app.rules.stocks import ToWaste
from app.solver.hints.sampling.estimates import sampled_wins
from app.solver.hints.sampling.sampler import Sampler
from app.solver.hints.sampling.steps import SEARCH, THOROUGH, TURNS_STOCK, Array
from app.solver.hints.sampling.styles import Style

_BATCHES_A_ROUND = 8
# A way is dropped early if it would lead by no more than a trifle, even with this much luck.
_FEWEST_SAMPLES, _STANDARD_ERRORS, _TRIFLE = 24, 1.5, 0.003


def best_line(game: Game, position: Position, style: Style) -> list[Move]:
    """A line to a win or a new card; failing those, to the most cards played; or none."""
    if position.base == NO_BASE:
        lines = [[move] for move in game.legal_moves(position)]
        tallies = sampled_wins(game, position, lines, style.samples)
        return max(zip(lines, tallies, strict=True), key=lambda pair: pair[1].worth)[0]
    sampler = Sampler(game, position, style)
    comes_round = isinstance(game.stock, ToWaste) and game.stock.passes is None
    for mode in (SEARCH, THOROUGH):
        states, nodes = sampler.search(mode, draws_first=comes_round and mode == SEARCH)
        if not nodes["left"][-1]:
            return sampler.line_to(nodes, len(nodes) - 1)
        if ways := _ways_on(nodes, style):
            return sampler.line_to(nodes, ways[_likeliest(sampler, states, nodes[ways])])
    return sampler.line_to(nodes, int(np.lexsort((nodes["cost"], nodes["left"]))[0]))


def load(game: Game, style: Style) -> None:
    """Run each piece of compiled code once."""
    position = game.start("1")._replace(base=ACE)
    Sampler(game, position, style).search(SEARCH)
    sampled_wins(game, position, [()], samples=1)


def _ways_on(nodes: Array, style: Style) -> list[int]:
    """The nodes that show a new card: for each such card, the most promising few."""
    found = np.flatnonzero(nodes["shown"])
    if style.beam:
        # A deal buries every column, so it waits while any other new card is in reach.
        others = found[nodes["step"][found] & TURNS_STOCK == 0]
        found = others if len(others) else found
    promise = nodes["cost"][found] + style.greed * nodes["distance"][found]
    found = found[np.argsort(promise, kind="stable")]
    taken: Counter[int] = Counter()
    ways = []
    for index, shown in zip(found.tolist(), nodes["shown"][found].tolist(), strict=True):
        taken[shown] += 1
        if taken[shown] <= style.ways:
            ways.append(index)
    return ways[: style.most_ways]


def _likeliest(sampler: Sampler, states: Array, ways: Array) -> int:
    """Successive halving: each round of samples leaves at most the better half of the ways."""
    style = sampler.style
    costs = style.step_cost * ways["cost"] + style.draw_cost * (ways["step"] & TURNS_STOCK != 0)
    batches = _BATCHES_A_ROUND * math.ceil(math.log2(len(ways)))
    alive, worth = np.arange(len(ways)), np.empty((0, len(ways)))
    for batch in range(1, batches + 1):
        before, steps = states[ways["parent"][alive]], ways["step"][alive]
        samples = math.ceil(style.samples / _BATCHES_A_ROUND)
        _, more = sampler.roll_out(before, steps, samples, math.ceil(style.steps / batches))
        worth = np.concatenate((worth, more))
        room = math.ceil(len(ways) / 2 ** (batch // _BATCHES_A_ROUND))
        kept = _contenders(worth, costs[alive])[:room]
        alive, worth = alive[kept], worth[:, kept]
        if len(alive) == 1:
            break
    return int(alive[0])


def _contenders(worth: Array, costs: Array) -> Array:
    """The ways, best first, without those that more samples would hardly put far ahead."""
    means = worth.mean(axis=0)
    # Costs shrink with the stakes, or they would decide every game that looks poor.
    stakes = math.sqrt(means.max())
    merits = means - costs * stakes
    order = np.argsort(-merits, kind="stable")
    if len(worth) < _FEWEST_SAMPLES:
        return order
    errors = (worth - worth[:, order[:1]]).std(axis=0) / math.sqrt(len(worth))
    may_lead = merits + _STANDARD_ERRORS * errors > merits.max() + _TRIFLE * stakes
    may_lead[order[0]] = True
    return order[may_lead[order]]
