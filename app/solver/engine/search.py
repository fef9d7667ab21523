"""Searching a declared game with the engine."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from app.rules.game import Game
from app.rules.position import Position
from app.solver.beam import Path, beam_search, complete_search
from app.solver.budget import Budget
from app.solver.engine import MOST_CARDS, MOST_PILES
from app.solver.engine.board import Board, decode, encode
from app.solver.engine.costs import Weights, costs_for
from app.solver.engine.keys import keys_for
from app.solver.engine.moves import MOST_MOVES
from app.solver.engine.relaxation import has_relaxation, is_lost
from app.solver.engine.steps import EngineProblem, expand, retrace
from app.solver.engine.styles import Style, style_for, varied
from app.solver.engine.tables import foundation_faces, tables_for
from app.solver.frontier import COSTS, STAGES
from app.solver.jit import words
from app.solver.outcome import Solution, Verdict
from app.solver.recorder import Recorder

# States for an early try at a proof: most lost games have few.
_SMALL_PROOF = 20_000
# The widest beam whose states fit in memory, and how often it is tried with other weights.
_WIDEST_BEAM, _RETRIES = 2400, 16
_RESTART_BEAM = 200


def search(game: Game, start: Position, budget: Budget) -> Solution:
    attempts = _Attempts(game, start, budget, style_for(game))
    if game.is_won(attempts.opening.position):
        return attempts.opening.as_win()
    for path in attempts.in_order():
        if path.verdict is Verdict.WINNABLE:
            return attempts.follow([step.code for step in path.steps])[0].as_win()
        if path.verdict is Verdict.UNWINNABLE or budget.is_spent:
            return Solution(path.verdict)
    return Solution(Verdict.UNKNOWN)


def warm_up(game: Game, start: Position) -> None:
    """Compile what only longer searches use."""
    attempts = _Attempts(game, start, Budget(math.inf), style_for(game))
    with attempts.budget.at_most(2):
        list(attempts.proofs())


class _Attempts:
    """The ways to decide one position."""

    def __init__(self, game: Game, start: Position, budget: Budget, style: Style) -> None:
        self.game, self.start, self.budget, self.style = game, start, budget, style
        self.board = encode(game, start)
        self.problem = _problem(game, self.board, style)
        self.opening, self.state = self.follow([])

    def in_order(self) -> Iterator[Path]:
        """The cheapest first. Beams find wins sooner, but only a whole search proves a loss."""
        first, *wider = self.style.widths
        yield self.beam(first)
        with self.budget.at_most(_SMALL_PROOF):
            small = self.exhaust()
        yield small
        yield from map(self.beam, wider)
        for restart in range(self.style.restarts):
            yield self.beam(_RESTART_BEAM, varied(self.style.weights, _RETRIES + restart))
        yield from self.proofs()
        for retry in range(_RETRIES):
            yield self.beam(_WIDEST_BEAM, varied(self.style.weights, retry))

    def proofs(self) -> Iterator[Path]:
        if has_relaxation(self.game):
            lost = is_lost(self.problem.tables, self.board, self.budget)
            yield Path(Verdict.UNWINNABLE if lost else Verdict.UNKNOWN)
        yield self.exhaust()

    def beam(self, width: int, weights: Weights | None = None) -> Path:
        problem = self.problem._replace(costs=costs_for(self.game, weights or self.style.weights))
        bars = problem.bars[:STAGES]
        return beam_search(expand, problem, self.state, self.budget, width=width, bars=bars)

    def exhaust(self) -> Path:
        bars = self.problem.bars
        bars[:STAGES], bars[STAGES] = COSTS, False
        path = complete_search(expand, self.problem, self.state, self.budget, beam=24)
        left_out = bars[STAGES] and path.verdict is Verdict.UNWINNABLE
        return Path(Verdict.UNKNOWN) if left_out else path

    def follow(self, steps: Sequence[int]) -> tuple[Recorder, list[int]]:
        """The line that these steps stand for, and the state that it ends in."""
        state = np.zeros(self.problem.keys["words"] + 2, np.int64)
        # Each step may take one card down from a foundation, which then goes up once more.
        moves = np.empty(2 * len(steps) + MOST_CARDS + 1, np.int64)
        length = retrace(self.problem, self.board.copy(), words(steps), state, moves)
        line = Recorder(self.game, self.start)
        for move in moves[:length].tolist():
            line.play(decode(self.game, line.position, move))
        return line, state[:-1].tolist()


def _problem(game: Game, board: Board, style: Style) -> EngineProblem:
    tables, parent = tables_for(game), board.copy()
    for name in game.foundations:
        first = tables["start"][game.pile_names.index(name)] + 1
        faces = foundation_faces(game, name)
        parent[first : first + len(faces)] = faces
    return EngineProblem(
        tables=tables,
        keys=keys_for(tables, board),
        costs=costs_for(game, style.weights),
        span=style.span,
        bars=np.zeros(STAGES + 1, np.int64),
        parent=parent,
        child=board.copy(),
        moves=np.empty(MOST_MOVES, np.int64),
        pile_costs=np.empty(MOST_PILES, np.int64),
        sums=np.zeros((len(board), 2), np.int64),
    )
