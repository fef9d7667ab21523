"""The solver's front door. Light to import: a game's kernel is loaded when it is first needed."""

import time
from collections.abc import Callable
from functools import cache, reduce
from importlib import import_module

from app.rules.game import Game
from app.rules.position import Position
from app.solver import general
from app.solver.budget import Budget, Clock
from app.solver.outcome import Solution, Verdict
from app.solver.tidy import tidied

Search = Callable[[Game, Position, Budget], Solution]

# A game that is not listed gets the general search.
_KERNELS = {
    "klondike": "klondike",
    "canfield": "klondike",
    "stonewall": "klondike",
    "freecell": "freecell",
    "dozen": "freecell",
    "golf": "streaks",
    "tripeaks": "streaks",
    "cruel": "cruel",
    "pyramid": "pyramid",
    "aces-up": "aces_up",
    "florentine": "florentine",
    "poker": "poker",
    "scorpion": "scorpion",
}
# Kept back from the search, to write out a line and give back memory: at most these seconds,
# and at most this share of the limit.
_WIND_UP_SECONDS, _WIND_UP_SHARE = 0.03, 0.1


def warm_up(game: Game) -> None:
    """Load or compile what this game's search needs. `solve` does so too, off its clock."""
    _search_for(game)


def solve(
    game: Game,
    position: Position,
    seconds: float = 1.0,
    max_states: int | None = None,
    stop_at_win: bool = True,
    *,
    clock: Clock = time.perf_counter,
) -> Solution:
    """Whether a position can be won with every card known, and how.

    The answer depends on `max_states` but not on the clock, unless `seconds` run out first.
    `stop_at_win=False` asks for Poker's best arrangement, not just one that passes.
    """
    if game.is_over(position):
        return Solution(Verdict.WINNABLE if game.is_won(position) else Verdict.UNWINNABLE)
    search = _search_for(game)
    wind_up = min(_WIND_UP_SECONDS, _WIND_UP_SHARE * seconds)
    budget = Budget(seconds - wind_up, max_states, clock, stop_at_win)
    verdict, moves, *_ = search(game, position, budget)
    if verdict is Verdict.WINNABLE:
        moves = tidied(game, position, moves, budget)
    if game.is_won(reduce(game.play, moves, position)) != (verdict is Verdict.WINNABLE):
        raise AssertionError(f"The search and the rules of {game} disagree about a line.")
    return Solution(verdict, moves, budget.elapsed, budget.states)


@cache
def _search_for(game: Game) -> Search:
    if game.id not in _KERNELS:
        return general.search
    search: Search = import_module(f"app.solver.kernels.{_KERNELS[game.id]}").search
    import_module("app.solver.kernels.explore").warm_up()
    # A first, short search compiles the kernel.
    search(game, game.start("1"), Budget(float("inf"), max_states=100))
    return search
