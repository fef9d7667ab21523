"""Searching a declared game with the engine."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, reduce

import numpy as np

from app.rules.game import Game
from app.rules.piles import STOCK, WASTE
from app.rules.position import Position
from app.solver.budget import Budget
from app.solver.complete import CompleteSearch
from app.solver.engine import MOST_CARDS
from app.solver.engine.beam import WIDEST, Beam
from app.solver.engine.blockade import can_be_blocked, is_blocked
from app.solver.engine.board import Board, decode_line, encode
from app.solver.engine.costs import SUMS, costs_for
from app.solver.engine.keys import keys_for
from app.solver.engine.moves import MOST_MOVES
from app.solver.engine.relaxation import has_relaxation, is_lost
from app.solver.engine.steps import EngineProblem, expand, retrace
from app.solver.engine.tables import foundation_masks, tables_for
from app.solver.engine.tolls import no_tolls, raised_tolls
from app.solver.engine.weights import Weights, varied_weights, weights_for, whole_weights
from app.solver.jit import Words, words
from app.solver.outcome import Solution, Verdict

_WIDTHS = (8, *(min(int(32 * 1.4**attempt), WIDEST) for attempt in range(28)))
# So many beams get the weights as they are. The others' are varied, so that they take other ways.
_PLAIN_BEAMS = 2
# After so many beams the easier game is tried, with so many states.
_RELAXED_STATES = {1: 500, 5: None}
_LEAST_FOR_A_PROOF = 500


def search(game: Game, start: Position, budget: Budget) -> Solution:
    attempts = _Attempts(game, start, budget)
    opening = decode_line(game, start, attempts.opening)
    if opening and game.is_won(reduce(game.play, opening, start)):
        return Solution(Verdict.WINNABLE, opening)
    for found in attempts.in_order():
        if found.verdict is not Verdict.UNKNOWN or budget.is_spent:
            return found
    return Solution(Verdict.UNKNOWN)


def warm_up(game: Game, start: Position) -> None:
    """Compile what only longer searches use."""
    _Attempts(game, start, Budget(math.inf, 1)).prove()
    _Attempts(game, start, Budget(math.inf, 1)).relax()


class _Attempts:
    """The ways to decide one position."""

    def __init__(self, game: Game, start: Position, budget: Budget) -> None:
        self.game, self.start, self.budget, self.board = game, start, budget, encode(game, start)
        self.problem = problem_for(game, self.board, _plain_weights(game))
        self.opening, self.state = follow(self.problem, self.board, [])
        self.tolls = no_tolls()

    def in_order(self) -> Iterator[Solution]:
        """Beams find wins sooner, but only the complete search proves a loss: they take turns."""
        game, budget, share = self.game, self.budget, _proof_share(self.game, self.start)
        for made, width in enumerate(_WIDTHS):
            if made in _RELAXED_STATES:
                with budget.at_most(_RELAXED_STATES[made]):
                    found = self.relax()
                yield found
            before = budget.states
            yield self.sweep(width, None if made < _PLAIN_BEAMS else varied_weights(game, made))
            with budget.at_most(_LEAST_FOR_A_PROOF + int(share * (budget.states - before))):
                found = self.prove()
            yield found
        yield self.prove()

    def sweep(self, width: int, weights: Weights | None) -> Solution:
        problem = self.problem
        if weights is not None:
            # The last beam has left the board on which it ended.
            self.tolls = raised_tolls(self.game, self.tolls, problem.parent)
            problem = problem._replace(weights=whole_weights(self.game, weights), tolls=self.tolls)
        beam = Beam(problem, self.state, width)
        deque(beam.stages(self.budget), maxlen=0)
        steps = [move for _, move in beam.win()]
        return self.as_win(problem, steps) if steps else Solution(Verdict.UNKNOWN)

    def prove(self) -> Solution:
        verdict, steps = self.complete.run(self.budget)
        codes = [step.code for step in steps]
        return self.as_win(self.complete.problem, codes) if steps else Solution(verdict)

    def relax(self) -> Solution:
        game = self.game
        lost = has_relaxation(game) and is_lost(tables_for(game), self.board, self.budget)
        lost = lost or (can_be_blocked(game) and is_blocked(game, self.start))
        return Solution(Verdict.UNWINNABLE if lost else Verdict.UNKNOWN)

    @cached_property
    def complete(self) -> CompleteSearch[EngineProblem]:
        problem = problem_for(self.game, self.board, self.problem.weights, sorts=True)
        return CompleteSearch(expand, problem, follow(problem, self.board, [])[1], beam=24)

    def as_win(self, problem: EngineProblem, steps: list[int]) -> Solution:
        moves = follow(problem, self.board, steps)[0]
        return Solution(Verdict.WINNABLE, decode_line(self.game, self.start, moves))


def _proof_share(game: Game, position: Position) -> float:
    """The complete search's states for each of a beam's: few where a proof is out of reach."""
    if STOCK not in game.roles:
        return 1 / 8 if game.table.pack.has_twins else 2
    if position.size(STOCK) <= game.table.tableau.count:
        return 2
    if game.table.pack.has_twins or WASTE in game.roles:
        return 1 / 8
    return 2 if game.foundations else 1 / 2


@cache
def _plain_weights(game: Game) -> Words:
    return whole_weights(game, weights_for(game))


def problem_for(game: Game, board: Board, weights: Words, sorts: bool = False) -> EngineProblem:
    tables, parent = tables_for(game), board.copy()
    for name in game.foundations:
        first = tables["start"][game.pile_names.index(name)] + 1
        faces = [mask.bit_length() - 1 for mask in foundation_masks(game, name)]
        parent[first : first + len(faces)] = faces
    return EngineProblem(
        tables=tables.base,
        keys=keys_for(tables, board, sorts).base,
        costs=costs_for(game).base,
        weights=weights,
        tolls=no_tolls(),
        parent=parent,
        child=board.copy(),
        moves=np.empty(MOST_MOVES, np.int64),
        sums=np.zeros((len(board), SUMS), np.int64),
    )


def follow(
    problem: EngineProblem, board: Board, steps: Sequence[int]
) -> tuple[list[list[int]], list[int]]:
    """The moves that these steps stand for, each with its card, and the state that they end in."""
    state = np.zeros(problem.keys[0]["words"] + 2, np.int64)
    # Each step may take one card down from a foundation, which then goes up once more.
    moves = np.empty((2 * len(steps) + MOST_CARDS, 2), np.int64)
    length = retrace(problem, board.copy(), words(steps), state, moves)
    return moves[:length].tolist(), state[:-1].tolist()
