"""Gives a deal its level. This runs in a solver process, and imports the solver only there.

A deal's ease is how many of a thousand tries a simple player wins. If it wins none, the ease is
minus the number of states that the solver needs to find a win.
"""

import math
import time
from collections.abc import Collection, Sequence

from app.analysis.jobs import Report
from app.analysis.level_bars import BARS
from app.levels import Deal, Level
from app.rules.game import Game
from app.rules.position import Position
from app.solver.compiling import can_compile
from app.solver.outcome import Verdict

# Tries of the compiled player, of the one that plays through the rules, and of the tidy one.
_TRIES, _PLAIN_TRIES, _TIDY_TRIES = 1000, 50, 8
# So many wins in the first fifth of the tries are enough to go by.
_CLEAR_WINS = 10
# A deal that takes more states to prove gets no level.
_MOST_STATES, _MOST_PLAIN_STATES = 300_000, 20_000
# For a game that has not been measured, and without numba: a win in ten, and none.
_UNMEASURED = (100, 0)
# Here the greedy player wins a third of the deals that rules of thumb never do.
_BETTER_BY_GREED = ("dozen",)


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
    if wins and not has_compiled_player(game):
        # The plain player's win went through the rules, and so is a proof.
        return possible.pop()
    if (states := states_to_win(game, start)) is None:
        return None
    level = _level_at(game, wins or -states)
    return level if level in wanted else None


def wins_in_a_thousand(game: Game, start: Position) -> int:
    if has_tidy_player(game):
        from app.solver.hints.sampling.simple import tidy_wins

        return 1000 * tidy_wins(game, start, _TIDY_TRIES) // _TIDY_TRIES
    if has_compiled_player(game):
        from app.solver.hints.sampling.simple import simple_wins as wins_of

        tries = _TRIES
    else:
        from app.solver.greedy import greedy_wins

        wins_of, tries = greedy_wins, _PLAIN_TRIES
    first = tries // 5
    wins = wins_of(game, start, first)
    if wins >= _CLEAR_WINS:
        return 1000 * wins // first
    return 1000 * (wins + wins_of(game, start, tries - first, seed=1)) // tries


def states_to_win(game: Game, start: Position) -> int | None:
    from app.solver.search import is_compiled, solve

    most = _MOST_STATES if is_compiled(game) else _MOST_PLAIN_STATES
    found = solve(game, start, math.inf, most, quick=True)
    return found.states if found.verdict is Verdict.WINNABLE else None


def has_compiled_player(game: Game) -> bool:
    from app.solver.hints.sampling.styles import style_for

    return can_compile() and style_for(game) is not None and game.id not in _BETTER_BY_GREED


def has_tidy_player(game: Game) -> bool:
    """Spider's family with several suits, where rules of thumb hardly ever win."""
    from app.solver.hints.sampling.styles import style_for

    style = style_for(game) if can_compile() else None
    return style is not None and style.goes_by_tidiness


def warm_up(game: Game) -> None:
    from app.solver import search

    search.warm_up(game)
    if has_tidy_player(game):
        from app.solver.hints.sampling.simple import tidy_wins

        tidy_wins(game, game.start("1"), 1)
    elif has_compiled_player(game):
        from app.solver.hints.sampling.simple import simple_wins

        simple_wins(game, game.start("1"), 1)


def _level_at(game: Game, ease: int) -> Level:
    easy, hard = BARS.get(repr(game), _UNMEASURED) if can_compile() else _UNMEASURED
    return Level.EASY if ease >= easy else Level.HARD if ease <= hard else Level.MEDIUM


def _levels_without_a_win(game: Game) -> set[Level]:
    levels = list(Level)
    return set(levels[levels.index(_level_at(game, 0)) :])
