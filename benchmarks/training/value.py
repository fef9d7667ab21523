"""Learning the value by TD(lambda): a narrow beam plays, and Newton's method fits the results."""

import math
from typing import Any

import numpy as np

from app.rules.game import Game
from app.solver.engine.board import copy_board, count_of
from app.solver.engine.moves import is_won
from app.solver.jit import kernel
from app.solver.player.learned.beam import best_node, trace_line
from app.solver.player.learned.model import Model, marked_board, model_for
from app.solver.player.learned.rollouts import worth_of_loss
from app.solver.player.learned.steps import make_step, reveal
from app.solver.player.learned.value import log_odds
from benchmarks.training.shuffling import placed_faces, shuffle

# The most steps and examples of a batch, and the most lines of a game.
_BATCH, _EXAMPLES, _LONGEST_GAME = 600_000, 10_000, 400
_WIDTH = 3
# The pull back to the first weights, and what is kept of earlier batches.
_RIDGE, _MEMORY = 20, 0.95


def trained_value(game: Game, start: Any, steps: int, seed: int, trace: float) -> Any:
    """`trace` is lambda: how much of a target is the game's own end, and not the next value."""
    model = model_for(game, start.copy(), goes_by_value=True)
    model.scratch["random"] = seed
    boards = np.array([marked_board(game, game.start("1"))] * 2)
    counts = np.zeros((_EXAMPLES + _LONGEST_GAME, len(start)), np.float32)
    values, targets = np.zeros((2, len(counts)), np.float32)
    curvature, pull = np.zeros((len(start), len(start))), np.zeros(len(start))
    while (done := model.scratch["work"] / steps) < 1:
        made = _play_batch(model, boards, placed_faces(game), counts, values, targets, trace)
        rows, value = counts[:made], values[:made]
        scaled = rows * np.sqrt(value * (1 - value) + 0.002)[:, None]
        used, new = np.flatnonzero(rows.any(axis=0)), np.zeros_like(curvature, np.float32)
        scaled = np.ascontiguousarray(scaled[:, used])
        new[np.ix_(used, used)] = scaled.T @ scaled
        # The first batches are of a much weaker player, and are forgotten sooner.
        kept = _MEMORY * min(1, 0.8 + done)
        curvature = kept * curvature + new
        pull = kept * pull + new @ model.weights + rows.T @ (targets[:made] - value)
        ridge = _RIDGE * np.eye(len(start))
        model.weights[:] = np.linalg.solve(curvature + ridge, pull + ridge @ start)
        rows[:] = 0
    return model.weights


@kernel
def _play_batch(
    model: Model, boards: Any, placed: int, counts: Any, values: Any, targets: Any, trace: float
) -> int:
    """Each line's end is an example: how often it has each feature, its value, and a better one."""
    tables, relations, weights, _, scratch, _, _, moves = model
    board, columns = boards[1], scratch.columns
    at, stop = 0, scratch.work + _BATCH
    while scratch.work < stop and at < _EXAMPLES:
        shuffle(model, boards[0], placed)
        copy_board(boards[0], board)
        first, node = at, 1
        while node and not is_won(tables, board):
            node = best_node(model, board, _WIDTH, 1)
            for index in range(trace_line(scratch, node) - 1, -1, -1):
                make_step(tables, board, scratch.line[index], moves)
            if node and not is_won(tables, board):
                deals = not count_of(scratch.step[node])
                odds = log_odds(tables, relations, weights, board, columns, -1, deals)
                values[at] = 1 / (1 + math.exp(-odds))
                for feature in columns.features[: columns.count]:
                    counts[at, feature] += 1
                at += 1
                reveal(tables, board)
        target = 1.0 if node else worth_of_loss(model, board)
        for index in range(at - 1, first - 1, -1):
            targets[index], target = target, trace * target + (1 - trace) * values[index]
    return at
