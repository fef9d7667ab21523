"""Learning the policy by REINFORCE: of a few tries at one deal, the better ones are copied."""

import math
from typing import Any

import numpy as np

from app.rules.game import Game
from app.solver.engine.board import Board, copy_board
from app.solver.engine.moves import is_won
from app.solver.jit import inner, kernel
from app.solver.player.learned.layer import ONE, UNITS, layer_for_play
from app.solver.player.learned.model import (
    MOST_STEPS,
    MOVE_COST,
    Model,
    Scratch,
    first_key,
    is_new_key,
    marked_board,
    model_for,
    random_below,
    score_steps,
)
from app.solver.player.learned.policy import BASIS, FEATURES, SHAPE, default_weights, spread_out
from app.solver.player.learned.rollouts import PATIENCE, SLOTS, worth_of_loss, worth_of_win
from app.solver.player.learned.steps import key_change, list_steps, make_step, pending_piles, reveal
from benchmarks.training.adam import Adam
from benchmarks.training.layer import add_slopes, gathered
from benchmarks.training.shuffling import placed_faces, shuffle

# The tries at one deal; the most moves of a try, and steps on offer in it; the steps of a batch.
_TRIES, _MOST_MOVES, _MOST_NOTES, _BATCH = 4, 1000, 20_000, 30_000
# A layer's slopes are noisier, so its batches are longer.
_BATCH_WITH_LAYER = 90_000
# Adam's rates and floors, and the pull back to the default weights.
_RATE, _LAYER_RATE, _FLOOR, _LAYER_FLOOR, _PULL = 0.02, 0.006, 0.05, 0.02, 0.03
_NEGLIGIBLE = 0.002


def trained_policy(game: Game, start: Any, layer: Any, steps: int, seed: int) -> tuple[Any, Any]:
    """The weights and the layer that come of these. A layer may have no rows."""
    default, weights = default_weights().reshape(SHAPE), start.reshape(SHAPE).copy()
    adam, layer_adam = Adam(SHAPE, _FLOOR), Adam(layer.shape, _LAYER_FLOOR)
    model = model_for(game, spread_out(weights), False, layer_for_play(ONE * layer))
    model.scratch["random"] = seed
    deal, gradient = marked_board(game, game.start("1")), np.zeros_like(model.weights)
    by_row = np.zeros((len(model.layer) + 1, UNITS), np.float32)
    notes = np.zeros((_TRIES * _MOST_NOTES, FEATURES), np.int32), np.zeros(_TRIES * _MOST_NOTES)
    results = np.zeros(_TRIES), np.zeros(_TRIES + 1, np.int64)
    slopes, scores = (array.reshape(*SHAPE[:2], -1) for array in (gradient, model.weights))
    is_met = np.zeros(len(weights), bool)
    while (done := model.scratch["work"] / steps) < 1:
        gradient[:], by_row[:], pace = 0, 0, min(1, 2 * (1 - done))
        _play_batch(model, deal, placed_faces(game), gradient, by_row, *notes, *results)
        # Most kinds of step never occur in a given game.
        is_met |= slopes.any(axis=(1, 2))
        ascent = adam.ascent(slopes[is_met] @ BASIS.T, is_met) - _PULL * (weights - default)[is_met]
        weights[is_met] += _RATE * pace * ascent
        scores[is_met] = weights[is_met] @ BASIS
        if len(layer):
            ascent = layer_adam.ascent(gathered(by_row)) - _PULL * layer
            layer = (layer + _LAYER_RATE * pace * ascent).astype(np.float32)
            model.layer[:] = layer_for_play(ONE * layer)
    return weights.ravel(), layer


@kernel
def _play_batch(
    model: Model,
    deal: Board,
    placed: int,
    gradient: Any,
    layer_slopes: Any,
    features: Any,
    pulls: Any,
    worths: Any,
    ends: Any,
) -> None:
    stop = model.scratch.work + (_BATCH_WITH_LAYER if len(model.layer) else _BATCH)
    while model.scratch.work < stop:
        shuffle(model, deal, placed)
        for index in range(_TRIES):
            worths[index], ends[index + 1] = _try_deal(model, deal, features, pulls, ends[index])
        for index in range(_TRIES):
            advantage = worths[index] - _sum(worths) / _TRIES
            for at in range(ends[index], ends[index + 1] if advantage else 0):
                for feature in range(FEATURES):
                    gradient[np.uint32(features[at, feature])] += advantage * pulls[at]
                if len(model.layer):
                    add_slopes(model, features[at], advantage * pulls[at], layer_slopes)


@inner
def _try_deal(model: Model, start: Board, features: Any, pulls: Any, at: int) -> tuple[float, int]:
    """Play by the scores' odds. Each step on offer is noted, with its part in the gradient."""
    tables, relations, _, _, scratch, boards, steps, moves = model
    board, child, odds = boards[0], boards[1], scratch.scores[0]
    copy_board(start, board)
    stale, idle, made, key, end = -1, 0, 0, first_key(scratch, SLOTS), at + _MOST_NOTES
    scratch.work += 1
    while idle < PATIENCE and made < _MOST_MOVES and at + MOST_STEPS < end:
        listed = min(list_steps(tables, relations, board, steps, True), MOST_STEPS)
        best = odds[0] = 0.0
        if listed > 1:
            best, stale = score_steps(model, board, steps[:listed], odds, stale), 0
        for index in range(listed):
            odds[index] = math.exp(odds[index] - best) + 1e-9
        # A step back to an earlier board is struck off, and another is drawn.
        for _ in range(listed):
            chosen = _draw(scratch, odds[:listed])
            copy_board(board, child)
            count, changed = make_step(tables, child, steps[chosen], moves)
            scratch.work += 1
            after = key + key_change(tables, relations, board, child, changed)
            if is_new_key(scratch, after, SLOTS):
                break
            odds[chosen] = 0
        else:
            break
        total = _sum(odds[:listed])
        for index in range(listed):
            pulls[at] = (index == chosen) - odds[index] / total
            if abs(pulls[at]) > _NEGLIGIBLE:
                for feature in range(FEATURES):
                    features[at, feature] = scratch.features[index, feature]
                at += 1
        idle = 0 if changed & relations.gains else idle + 1
        if pending_piles(tables, child, changed):
            changed, idle, after = changed | reveal(tables, child), 0, first_key(scratch, SLOTS)
        board, child, key, stale, made = child, board, after, stale | changed, made + count
        if is_won(tables, board):
            return worth_of_win(model, board, made), at
    return worth_of_loss(model, board) * math.exp(-MOVE_COST * made), at


@inner
def _draw(scratch: Scratch, odds: Any) -> int:
    chosen, pick = 0, _sum(odds) * (random_below(scratch, 1 << 20) + 0.5) / (1 << 20)
    while chosen < len(odds) - 1 and pick >= odds[chosen]:
        pick, chosen = pick - odds[chosen], chosen + 1
    return chosen


@inner
def _sum(numbers: Any) -> float:
    total = 0.0
    for number in numbers:
        total += number
    return total
