"""The solver's front door."""

import time

from app.rules.game import Game
from app.rules.position import Position
from app.solver import general
from app.solver.budget import Budget, Clock
from app.solver.outcome import Solution


def warm_up(game: Game) -> None:
    """Load whatever this game's search needs, so that `solve` keeps to its limit."""


def solve(
    game: Game,
    position: Position,
    seconds: float = 1.0,
    max_states: int | None = None,
    stop_at_win: bool = True,
    *,
    clock: Clock = time.perf_counter,
) -> Solution:
    budget = Budget(seconds, max_states, clock)
    found = general.search(game, position, budget)
    for move in found.moves:
        position = game.play(position, move)
    return found._replace(seconds=budget.elapsed, states=budget.states)
