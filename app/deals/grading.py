"""Gives a deal its level. This runs in a solver process, and imports the solver only there.

A deal's ease is how many of a thousand tries a simple player wins. If it wins none, the ease is
minus the number of states that the solver needs to find a win.
"""

import math
import time
from collections.abc import Collection, Sequence

from app.deals.graders import Grader, grader_for, load_grader, wins_in_a_thousand
from app.deals.level_bars import BARS
from app.levels import Deal, Level
from app.rules.game import Game
from app.rules.position import Position
from app.solver.compiling import can_compile
from app.solver.outcome import Verdict
from app.workers.jobs import Report

# A deal that takes more states to prove gets no level.
_MOST_STATES, _MOST_PLAIN_STATES = 300_000, 20_000
# For a game that has not been measured, and without numba: a win in ten, and none.
_UNMEASURED = (100, 0)


def first_graded(
    game: Game, report: Report, seeds: Sequence[str], seconds: float, wanted: Collection[Level]
) -> Deal | None:
    """The first of these seeds that has a wanted level. No further one is begun after `seconds`."""
    warm_up(game)
    stop = time.perf_counter() + seconds
    for seed in seeds:
        if level := level_of(game, game.start(seed), wanted):
            return Deal(seed, level)
        if time.perf_counter() > stop:
            break
    return None


def level_of(game: Game, start: Position, wanted: Collection[Level] = tuple(Level)) -> Level | None:
    """None if the deal is not proved winnable, or has another level than those that are wanted."""
    wins = wins_in_a_thousand(game, start)
    # The search is the slow part, and most deals can be ruled out without it.
    possible = {_level_at(game, wins)} if wins else _levels_without_a_win(game)
    if possible.isdisjoint(wanted):
        return None
    if wins and grader_for(game) is Grader.GREEDY:
        # The greedy player's win went through the rules, and so is a proof.
        return possible.pop()
    if (states := states_to_win(game, start)) is None:
        return None
    level = _level_at(game, wins or -states)
    return level if level in wanted else None


def states_to_win(game: Game, start: Position) -> int | None:
    from app.solver.search import is_compiled, solve

    most = _MOST_STATES if is_compiled(game) else _MOST_PLAIN_STATES
    found = solve(game, start, math.inf, most, quick=True)
    return found.states if found.verdict is Verdict.WINNABLE else None


def warm_up(game: Game) -> None:
    from app.solver import search

    search.warm_up(game)
    load_grader(game)


def _level_at(game: Game, ease: int) -> Level:
    easy, hard = BARS.get(repr(game), _UNMEASURED) if can_compile() else _UNMEASURED
    return Level.EASY if ease >= easy else Level.HARD if ease <= hard else Level.MEDIUM


def _levels_without_a_win(game: Game) -> set[Level]:
    levels = list(Level)
    return set(levels[levels.index(_level_at(game, 0)) :])
