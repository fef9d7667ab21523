"""Gives a deal its level. This runs in a solver process, and imports the solver only there."""

import math
import time
from collections.abc import Collection, Sequence

from app.levels import Deal, Level
from app.rules.game import Game
from app.rules.position import Position
from app.solver.compiling import can_compile
from app.solver.outcome import Verdict
from app.solver.trained import trained
from app.workers.jobs import Report

# A deal that takes more states to prove gets no level.
_MOST_STATES, _MOST_PLAIN_STATES = 300_000, 20_000
# A try is a whole game, so there are fewer of them than an estimate has samples.
_SAMPLES_A_TRY = 4
# For a game that has not been measured, and without numba: a win in five, and no near miss.
_UNMEASURED = {"easy": 0.2, "hard": 0.02}


def first_graded(
    game: Game, report: Report, seeds: Sequence[str], seconds: float, wanted: Collection[Level]
) -> Deal | None:
    """The first of these seeds that has a wanted level. No further one is begun after `seconds`."""
    stop = time.perf_counter() + seconds
    for seed in seeds:
        if level := level_of(game, game.start(seed), wanted):
            return Deal(seed, level)
        if time.perf_counter() > stop:
            break
    return None


def level_of(game: Game, start: Position, wanted: Collection[Level] = tuple(Level)) -> Level | None:
    """None if the deal is not proved winnable, or has another level than those that are wanted."""
    ease = ease_of(game, start)
    bars = (can_compile() and trained(game, "levels")) or _UNMEASURED
    level = (
        Level.EASY if ease >= bars["easy"] else Level.HARD if ease <= bars["hard"] else Level.MEDIUM
    )
    # The search is the slow part, and most deals can be ruled out without it.
    return level if level in wanted and is_winnable(game, start) else None


def ease_of(game: Game, start: Position) -> float:
    from app.solver.player import estimate_wins, player_for

    tries = math.ceil(player_for(game).samples / _SAMPLES_A_TRY)
    return estimate_wins(game, start, samples=tries, as_dealt=True).worth


def is_winnable(game: Game, start: Position) -> bool:
    from app.solver.search import is_compiled, solve

    most = _MOST_STATES if is_compiled(game) else _MOST_PLAIN_STATES
    return solve(game, start, math.inf, most, quick=True).verdict is Verdict.WINNABLE
