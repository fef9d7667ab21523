"""The learned player's two answers, from positions and to moves."""

import math
from typing import Any

import numpy as np

from app.rules.cards import ANY_CARD
from app.rules.game import Game
from app.rules.moves import Move, Transfer
from app.rules.position import NO_BASE, Position
from app.rules.stocks import ToWaste
from app.rules.table import Goal
from app.rules.targets import Column
from app.solver import search
from app.solver.engine.board import Board, decode, encode_move
from app.solver.player.interface import Estimate, Line
from app.solver.player.learned import policy, value
from app.solver.player.learned.beam import WON, best_node
from app.solver.player.learned.layer import UNITS, layer_for_play
from app.solver.player.learned.model import LONGEST_LINE, marked_board, model_for
from app.solver.player.learned.rollouts import roll_out
from app.solver.player.learned.steps import TURNS, make_step
from app.solver.trained import unpacked

# The work of one hint: the solver's states once all is seen; else the beam's width, by the policy
# or by the value, and the steps and samples of the rollouts.
_STATES, _WIDTH, _VALUE_WIDTH, _STEPS, _SAMPLES = 150_000, 32, 160, 40_000, 1000
# A state costs three times as much where every card has a place of its own.
_STATES_IN_ROWS = _STATES // 3
# The ways that are rolled out: for one new card, and in all; the most regret that one may have.
_WAYS_TO_A_CARD, _WAYS, _REGRET = 10, 14, 30
# A value's log odds as regret, and what a regret weighs against the samples.
_REGRET_OF_ODDS, _PRIOR = 50, 0.004
# After this share of the work and these samples, a way is dropped if it would lead by no more than
# a trifle even with this much luck.
_FIRST_LOOK, _FEWEST_SAMPLES, _STANDARD_ERRORS, _TRIFLE = 0.15, 24, 1.5, 0.003
# What a rollout reaches: the policy's steps out of a dead end; lines by the value, where each ends
# with a draw, and where they are long and end with any card.
_DETOUR, _DRAWS_AHEAD, _LINES_AHEAD = 60, 8, 3
_SLIPS = 15


def goes_by_value(game: Game) -> bool:
    """Whether play is long rearrangements through spaces, between draws that do not come back."""
    column, stock = game.table.tableau.takes, game.stock
    if not isinstance(column, Column) or column.when_empty != ANY_CARD:
        return False
    has_few_passes = isinstance(stock, ToWaste) and stock.passes is not None
    return has_few_passes or game.table.goal is Goal.RUNS_REMOVED


def weights_of(game: Game, entry: Any) -> Any:
    """From an entry of a game's file; without one, the default."""
    if not goes_by_value(game):
        default, unit = policy.default_weights(), policy.UNIT
    else:
        default, unit = value.default_weights(bool(game.foundations)), value.UNIT
    return np.array(unpacked(entry["weights"]), np.float32) / unit if entry else default


def layer_of(entry: Any) -> Any:
    """With no rows, if there is none."""
    numbers = unpacked(entry["layer"]) if entry and "layer" in entry else ()
    return np.array(numbers, np.float32).reshape(-1, UNITS)


class LearnedPlayer:
    is_compiled = True

    def __init__(self, game: Game, entry: Any) -> None:
        """With no entry of a game's file, it is untrained."""
        self._game, self._by_value = game, goes_by_value(game)
        weights = weights_of(game, entry)
        weights = weights if self._by_value else policy.spread_out(weights)
        self._model = model_for(game, weights, self._by_value, layer_for_play(layer_of(entry)))
        self._removes_runs = game.table.goal is Goal.RUNS_REMOVED
        ahead = _LINES_AHEAD if self._removes_runs else _DRAWS_AHEAD
        self._reach = ahead if self._by_value else _DETOUR
        self.samples = 32 if self._by_value else 10_400 // len(game.table.pack)

    def choose(self, position: Position, effort: float) -> Line:
        game, scratch = self._game, self._model.scratch
        if not position.unseen() and (win := self._win(position._replace(shuffles=()), effort)):
            return win
        if position.base == NO_BASE:
            samples = math.ceil(effort * _SAMPLES)
            moves = game.legal_moves(position)
            return (max(moves, key=lambda m: self.estimate(position, m, samples, False).worth),)
        board = self._begin(position, slips=0)
        width = math.ceil((_VALUE_WIDTH if self._by_value else _WIDTH) * effort**0.75)
        node = best_node(self._model, board, width, _WAYS_TO_A_CARD)
        # A handful of samples would mislead more than the policy does.
        rolls_out = effort * _SAMPLES >= _FEWEST_SAMPLES and not self._removes_runs
        if rolls_out and scratch["way"] and scratch["score"][node] != WON:
            return self._moves(position, board, self._best_way(board, effort))
        return self._moves(position, board, self._steps_to(node))

    def estimate(
        self, position: Position, move: Move | None, samples: int, as_dealt: bool
    ) -> Estimate:
        game, step = self._game, 0
        if position.base == NO_BASE:
            move = move or self.choose(position, 1 / _SAMPLES)[0]
            assert isinstance(move, Transfer)
            position = position._replace(base=move.card.rank)
        if move and (after := game.play(position, move)).unseen_count() == position.unseen_count():
            position = after
        elif move:
            step = encode_move(game, game.check(position, move))
        board, worths = self._begin(position, _SLIPS * as_dealt), np.empty((samples, 1))
        is_cut_short = self._by_value and not as_dealt
        reach = LONGEST_LINE if self._by_value and as_dealt else self._reach
        roll_out(self._model, np.array([board, board]), np.array([[step]]), worths, reach)
        found = Estimate.of(worths[:, 0].tolist())
        return found._replace(wins=found.worth) if is_cut_short else found

    def _win(self, position: Position, effort: float) -> Line:
        """The solver pays little heed to what a redeal costs, so there the policy tries first."""
        if self._model.relations["redeal_cost"]:
            board = self._begin(position, slips=0)
            node = best_node(self._model, board, 1, 1)
            if self._model.scratch["score"][node] == WON:
                return self._moves(position, board, self._steps_to(node))
        states = _STATES_IN_ROWS if self._game.table.rows else _STATES
        return search.solve(self._game, position, math.inf, int(effort * states)).moves

    def _begin(self, position: Position, slips: int) -> Board:
        """Nothing of an earlier question may bear on the answer."""
        scratch = self._model.scratch
        scratch["keys"], scratch["salt"], scratch["work"] = 0, 0, 0
        scratch["random"], scratch["slips"] = position.unseen_count(), slips
        return marked_board(self._game, position)

    def _best_way(self, board: Board, effort: float) -> list[int]:
        """Successive halving: the more of the work is spent, the fewer ways are left."""
        scratch = self._model.scratch
        nodes = scratch["ways"][: len(self._game.pile_names), :_WAYS_TO_A_CARD].ravel()
        nodes = nodes[np.argsort(-scratch["score"][nodes], kind="stable")[:_WAYS]]
        regrets = scratch["score"][nodes[0]] - scratch["score"][nodes]
        regrets *= _REGRET_OF_ODDS if self._by_value else 1
        ways = [self._steps_to(node) for node in nodes[regrets < _REGRET * effort**0.5]]
        lines = np.array([way + [0] * (max(map(len, ways)) - len(way)) for way in ways])
        alive, worths = np.arange(len(ways)), np.empty((0, len(ways)))
        boards, scratch["work"] = np.array([board, board]), 0
        while len(alive) > 1:
            more = np.empty((8 if len(worths) < _FEWEST_SAMPLES else 24, len(alive)))
            roll_out(self._model, boards, lines[alive], more, self._reach)
            worths = np.concatenate((worths, more))
            spent = max(scratch["work"] / _STEPS, len(worths) / _SAMPLES) / effort
            room = math.ceil(len(ways) ** (1 - spent)) if spent < 1 else 1
            kept = _contenders(worths, regrets[alive] / effort**0.5, spent > _FIRST_LOOK)[:room]
            alive, worths = alive[kept], worths[:, kept]
        return ways[int(alive[0])]

    def _steps_to(self, node: int) -> list[int]:
        scratch, steps = self._model.scratch, []
        while node:
            steps.append(int(scratch["step"][node]))
            node = scratch["parent"][node]
        return steps[::-1]

    def _moves(self, position: Position, board: Board, steps: list[int]) -> Line:
        game, model, line = self._game, self._model, []
        for step in steps:
            made, _ = make_step(model.tables, board, step, model.moves)
            for index, move in enumerate(model.moves[:made].tolist()):
                is_turn = index < step >> TURNS & 255
                turns = game.stock_plays(position) if is_turn else ()
                line.append(turns[0].move if turns else decode(game, position, move))
                position = game.play(position, line[-1])
        return tuple(line)


def _contenders(worths: Any, regrets: Any, may_drop: bool) -> Any:
    """The ways, best first, without those that more samples would hardly put far ahead."""
    means, root = worths.mean(axis=0), math.sqrt(len(worths))
    # Differences shrink with the chance, and what they are held against must shrink too.
    scale = math.sqrt(means.max())
    scores = means - _PRIOR * scale * regrets / root
    order = np.argsort(-scores, kind="stable")
    if len(worths) < _FEWEST_SAMPLES or not may_drop:
        return order
    errors = (worths - worths[:, order[:1]]).std(axis=0) / root
    may_lead = scores + _STANDARD_ERRORS * errors > scores.max() + _TRIFLE * scale
    may_lead[order[0]] = True
    return order[may_lead[order]]
