"""All that the compiled player works with."""

from typing import Any, NamedTuple

import numpy as np

from app.rules.game import Game
from app.rules.piles import STOCK
from app.rules.position import Position
from app.solver.engine import MOST_CARDS, MOST_PILES
from app.solver.engine.board import Board, encode
from app.solver.engine.moves import MOST_MOVES
from app.solver.engine.tables import DOWN, EMPTY, Tables, tables_for
from app.solver.jit import Words, below, inner, next_random, subroutine
from app.solver.player.learned.layer import NO_LAYER, UNITS, layer_score
from app.solver.player.learned.policy import FEATURES, list_features
from app.solver.player.learned.relations import Relations, relations_for
from app.solver.player.learned.steps import UNSEEN
from app.solver.player.learned.summary import SUMMARY, summarize
from app.solver.player.learned.value import COLUMNS

# Each move takes this share off a line's worth, so that no line wanders or turns the stock idly.
MOVE_COST = 0.001
# The steps of one board that are looked at, and those of a line.
MOST_STEPS, LONGEST_LINE = 256, 200
WIDEST, BEAMS, NODES, KEYS = 256, 3, 1 << 17, 1 << 18

SCRATCH = np.dtype(
    [
        # Whether the weights are a value's or the policy's, and what each has read of a board.
        ("goes_by_value", np.int64),
        ("columns", COLUMNS),
        ("summary", SUMMARY),
        ("features", np.int32, (MOST_STEPS, FEATURES)),
        ("units", np.int16, UNITS),
        # In so many choices of a hundred, the player takes a worse one.
        ("slips", np.int64),
        # The steps made so far, which are the measure of work.
        *((name, np.int64) for name in ("random", "salt", "work")),
        # A hash set of the boards met. A new salt empties it, and a collision only costs time.
        ("keys", np.int64, KEYS),
        ("board_keys", np.int64, 2 * BEAMS * WIDEST),
        # Of a search: its nodes; the best that shows a card, or plays some; levels since a gain.
        *((name, np.int64) for name in ("nodes", "way", "fallback", "stale_levels")),
        *((name, np.float64) for name in ("fallback_score", "record")),
        *((name, np.int32, NODES) for name in ("parent", "moves")),
        ("step", np.int64, NODES),
        ("score", np.float32, NODES),
        # The nodes that show a card, by its pile; those of this level and the next, by beam.
        ("ways", np.int32, (MOST_PILES, WIDEST)),
        ("beams", np.int32, (2 * BEAMS, WIDEST)),
        ("line", np.int64, LONGEST_LINE + 1),
        # By depth of a rollout.
        *((name, np.int64, LONGEST_LINE + 1) for name in ("untried", "moves_made", "idle")),
        ("scores", np.float32, (LONGEST_LINE + 1, MOST_STEPS)),
        # Where on a board the cards to shuffle lie.
        ("places", np.int64, MOST_CARDS + 1),
    ],
    align=True,
)
# A record of type SCRATCH.
Scratch = Any


class Model(NamedTuple):
    tables: Tables
    relations: Relations
    weights: Any
    layer: Any
    scratch: Scratch
    boards: Any
    # Rows of MOST_STEPS, with room after the last for all that the engine may list.
    steps: Words
    moves: Words


def model_for(game: Game, weights: Any, goes_by_value: bool, layer: Any = NO_LAYER) -> Model:
    tables, scratch = tables_for(game), np.zeros(1, SCRATCH)[0]
    scratch["goes_by_value"] = goes_by_value
    return Model(
        tables,
        relations_for(game),
        np.ascontiguousarray(weights, np.float32),
        layer,
        scratch,
        np.zeros((2 * BEAMS * WIDEST + 1, tables["length"]), np.uint8),
        np.zeros((LONGEST_LINE + 1) * MOST_STEPS + 2 * MOST_MOVES, np.int64),
        np.zeros(4 * MOST_CARDS, np.int64),
    )


def marked_board(game: Game, position: Position) -> Board:
    """With its unseen cards marked, and a stock that has been seen face up."""
    board, unseen = encode(game, position), position.unseen()
    for name, floor in zip(game.pile_names, tables_for(game)["start"].tolist(), strict=False):
        cards = board[floor + 1 : floor + 1 + position.size(name)]
        if name in unseen:
            cards |= cards << 1 & UNSEEN
        elif name == STOCK:
            cards &= DOWN - 1
    return board


@inner
def random_below(scratch: Scratch, limit: int) -> int:
    scratch.random = next_random(scratch.random)
    return below(limit, scratch.random)


@inner
def first_key(scratch: Scratch, slots: int) -> int:
    """Forget the boards met, and note the one in hand. The keys of others are offsets from its."""
    key = scratch.salt = next_random(scratch.salt)
    is_new_key(scratch, key, slots)
    return int(key)


@inner
def is_new_key(scratch: Scratch, key: int, slots: int) -> bool:
    """`slots` is a power of two: few where few boards are met, to stay in the processor's cache."""
    slot = key >> 20 & slots - 1
    was, scratch.keys[slot] = scratch.keys[slot], key
    return bool(was != key)


@inner
def swap_faces(board: Board, one: int, other: int) -> None:
    differ = (board[one] ^ board[other]) & DOWN - 1
    board[one] ^= differ
    board[other] ^= differ


@subroutine
def shuffle_redeals(model: Model, board: Board) -> None:
    """Give each shuffled redeal another order."""
    tables = model.tables
    for redeal in range(tables.passes - 1 if tables.orders else 0):
        first = tables.orders + EMPTY * redeal
        for index in range(1, EMPTY):
            swap_faces(board, first + index, first + random_below(model.scratch, index + 1))


@subroutine
def score_steps(model: Model, board: Board, steps: Words, scores: Any, changed: int) -> float:
    """By the policy. `changed` are the piles that differ from the last board's. Gives the best."""
    summary, features = model.scratch.summary, model.scratch.features
    summarize(model.tables, model.relations, board, summary, changed)
    best = np.float32(-np.inf)
    for index in range(len(steps)):
        list_features(model.tables, model.relations, board, summary, steps[index], features[index])
        score = np.float32(0)
        if len(model.layer):
            score = layer_score(model.layer, features[index], model.scratch.units)
        for feature in range(FEATURES):
            score += model.weights[np.uint32(features[index, feature])]
        scores[index], best = score, max(best, score)
    return float(best)
