"""The `solver` entries of a game's file: the weights of the engine's costs.

It starts from the default weights, and sweeps deals of its own with a beam. After each win the
weights move, so that the states on the way to it look cheaper than the others of their stages: a
softmax, fitted by online Newton steps. It is seeded, and counts states and wins, not seconds.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from app.rules.game import Game
from app.solver.budget import Budget
from app.solver.choice import ENGINE, module_for
from app.solver.engine.beam import Beam
from app.solver.engine.board import encode, size
from app.solver.engine.costs import (
    FEATURES,
    PLACES,
    ROWS,
    SPACES,
    features_of,
    outlook_of,
    place_of,
    spaces_of,
    with_card,
)
from app.solver.engine.keys import read_state
from app.solver.engine.moves import empty_piles
from app.solver.engine.rows import features_of_row
from app.solver.engine.search import follow, problem_for
from app.solver.engine.steps import EngineProblem
from app.solver.engine.tables import DOWN
from app.solver.engine.weights import (
    PHASES,
    Weights,
    default_weights,
    phase_shares,
    whole_weights,
)
from app.solver.jit import Words, inner, kernel

Features = NDArray[np.float32]
DEFAULT_WORK = {"wins": 300, "states": 10_000_000, "width": 48}
# Far from the deals on which the solver is measured.
_FIRST_DEAL = 1_000_001
# From each win: so many stages, each with so many of its other states.
_STAGES, _RIVALS = 60, 15
# What holds a step back: a constant, and the curvature met so far, which fades with each step.
_DAMPING, _FADE, _WINS_A_STEP = 50, 0.98, 4


@inner
def _add(row: Features, values: tuple[int, ...]) -> None:
    for feature, value in enumerate(values):
        row[feature] += value


@kernel
def _count_features(problem: EngineProblem, states: Words, counts: Features, phases: Words) -> None:
    """By state: the sum of each feature in each place, and the phase."""
    tables, costs, board = problem.tables[0], problem.costs[0], problem.parent
    for index in range(len(states)):
        read_state(tables, problem.keys[0], states[index], board)
        outlook = outlook_of(tables, board)
        phases[index] = outlook.phase
        counts[index, SPACES, spaces_of(tables, empty_piles(tables, board))] = 1
        for pile in range(tables.piles):
            if tables.row_starts >> pile & 1:
                _add(counts[index, ROWS], features_of_row(tables, board, pile))
            beneath, start = 0, tables.start[pile]
            for at in range(start, start + size(board, pile) * (costs.piles >> pile & 1)):
                under, face = int(np.int64(board[at])), int(np.int64(board[at + 1])) & DOWN - 1
                place = place_of(costs, pile, under, face)
                _add(counts[index, place], features_of(costs, outlook, under, face, beneath))
                beneath = with_card(beneath, place, face)


def _features_in(game: Game, problem: EngineProblem, states: Words) -> Features:
    """A row for each state, whose product with the flattened weights is its cost."""
    counts = np.zeros((len(states), len(PLACES), len(FEATURES)), np.float32)
    phases = np.zeros(len(states), np.int64)
    _count_features(problem, states, counts, phases)
    shares = phase_shares(game)[phases].astype(np.float32)
    return (shares[:, :, None] * counts.reshape(len(states), 1, -1)).reshape(len(states), -1)


def _choices(
    game: Game, weights: Weights, deal: int, width: int, budget: Budget
) -> Features | None:
    """For some stages of a won sweep: how each state differs from the one that led to the win."""
    chance, board = np.random.default_rng(deal), encode(game, game.start(str(deal)))
    problem = problem_for(game, board, whole_weights(game, weights))
    beam = Beam(problem, follow(problem, board, [])[1], width)
    stages = {nodes: beam.states(nodes) for nodes in beam.stages(budget) if len(nodes) > _RIVALS}
    way, rows = {node for node, _ in beam.win()}, []
    for nodes, states in stages.items():
        for node in way.intersection(nodes):
            offsets = [0, *chance.integers(1, len(nodes), _RIVALS)]
            rows.append(states.take(np.add(offsets, node - nodes.start), axis=0, mode="wrap"))
    if not rows:
        return None
    features = _features_in(game, problem, np.concatenate(chance.permutation(rows)[:_STAGES]))
    features = features.reshape(-1, _RIVALS + 1, weights.size)
    return features - features[:, :1]


def _slope_and_curvature(features: Features, weights: Weights) -> tuple[Features, Features]:
    costs = features @ weights
    odds = np.exp(costs.min(axis=1, keepdims=True) - costs)
    odds = (odds / odds.sum(axis=1, keepdims=True)).astype(np.float32)
    # The second moment, not the variance: a stage that is judged very wrongly then counts little.
    spread = (features * np.sqrt(odds)[:, :, None]).reshape(-1, len(weights))
    return np.einsum("sr,srf->f", odds, features), spread.T @ spread


def tunings(variants: Sequence[Game], work: Mapping[str, Mapping[str, int]]) -> Iterator[Any]:
    """`work` names the variants to tune. Each other goes with the one that it is most like."""
    tuned = [game for game in variants if repr(game) in work]
    if others := [game for game in tuned if module_for(game) != ENGINE]:
        raise click.ClickException(f"{others[0]} is not searched by the engine.")

    def nearest(game: Game) -> Game:
        return max(tuned, key=lambda other: len(other.options.items() & game.options.items()))

    for game in tuned:
        served = [other for other in variants if nearest(other) is game]
        yield {"variants": served, **_tune(game, **work[repr(game)])}


def _tune(game: Game, wins: int, states: int, width: int) -> dict[str, Any]:
    """Learn from so many wins, or until so many states are spent."""
    weights, budget = default_weights(game), Budget(math.inf, states)
    flat, curvature = weights.reshape(-1), np.zeros((weights.size, weights.size))
    deal, won, batch = _FIRST_DEAL, 0, []
    while won < wins and not budget.is_spent:
        if (features := _choices(game, weights, deal, width, budget)) is not None:
            batch.append(features)
        deal += 1
        if len(batch) == _WINS_A_STEP:
            features, won, batch = np.concatenate(batch), won + len(batch), []
            used = np.flatnonzero(features.any(axis=(0, 1)) | (curvature.diagonal() > 0))
            slope, bend = _slope_and_curvature(features[:, :, used], flat[used])
            curvature[np.ix_(used, used)] = met = _FADE * curvature[np.ix_(used, used)] + bend
            flat[used] += np.linalg.solve(met + _DAMPING * np.eye(len(used)), slope)
    changed = np.argwhere((weights != default_weights(game)).any(axis=2))
    return {
        "used": {"deals": deal - _FIRST_DEAL, "wins": won, "states": budget.states},
        "weights": {
            f"{PHASES[phase]} {PLACES[place]}": (weights[phase, place].round(2) + 0).tolist()
            for phase, place in changed
        },
    }
