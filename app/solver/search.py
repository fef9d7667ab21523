"""The solver's front door. Light to import: a game's kernel is loaded when it is first needed."""

import time
from collections.abc import Callable
from functools import cache, reduce
from importlib import import_module

from app.rules.cards import ACE
from app.rules.game import Game
from app.rules.position import NO_BASE, Position
from app.solver import general
from app.solver.budget import Budget, Clock
from app.solver.choice import ENGINE, module_for
from app.solver.compiling import can_compile
from app.solver.outcome import Solution, Verdict
from app.solver.tidy import tidied

Search = Callable[[Game, Position, Budget], Solution]

# Kept back from the search, to write out a line and give back memory: at most these seconds,
# and at most this share of the limit.
_WIND_UP_SECONDS, _WIND_UP_SHARE = 0.03, 0.1


def warm_up(game: Game) -> None:
    """Load or compile what this game's search needs. `solve` does so too, off its clock."""
    _search_for(game)


def is_compiled(game: Game) -> bool:
    """False where the game gets only the general search, which is hundreds of times slower."""
    return module_for(game) is not None and can_compile()


def solve(
    game: Game,
    position: Position,
    seconds: float = 1.0,
    max_states: int | None = None,
    stop_at_win: bool = True,
    *,
    clock: Clock = time.perf_counter,
    quick: bool = False,
) -> Solution:
    """Whether a position can be won with every card known, and how.

    The answer depends on `max_states` but not on the clock, unless `seconds` run out first.
    `stop_at_win=False` asks for Poker's best arrangement, not just one that passes.
    `quick` gives the first win found, and spends no time on making it fit for a person.
    """
    if game.is_over(position):
        verdict = Verdict.WINNABLE if game.is_won(position) else Verdict.UNWINNABLE
        return Solution(verdict, score=game.score(position))
    warm_up(game)
    wind_up = min(_WIND_UP_SECONDS, _WIND_UP_SHARE * seconds)
    budget = Budget(seconds - wind_up, max_states, clock, stop_at_win, quick)
    search = _choose_base if position.base == NO_BASE else _search_for(game)
    verdict, moves, *_ = search(game, position, budget)
    if verdict is Verdict.WINNABLE and not quick:
        moves = tidied(game, position, moves, budget)
    end = reduce(game.play, moves, position)
    if game.is_won(end) != (verdict is Verdict.WINNABLE):
        raise AssertionError(f"The search and the rules of {game} disagree about a line.")
    return Solution(verdict, moves, budget.elapsed, budget.states, game.score(end))


def _choose_base(game: Game, start: Position, budget: Budget) -> Solution:
    """The first move sets the base rank. Each gets a short look before any gets a long one."""
    moves = game.legal_moves(start)
    for states in (20_000, 400_000, None):
        for move in list(moves):
            with budget.at_most(states):
                found = _search_for(game)(game, game.play(start, move), budget)
            if found.verdict is Verdict.WINNABLE:
                return Solution(found.verdict, (move, *found.moves))
            if found.verdict is Verdict.UNWINNABLE:
                moves.remove(move)
    return Solution(Verdict.UNKNOWN if moves else Verdict.UNWINNABLE)


@cache
def _search_for(game: Game) -> Search:
    module = module_for(game)
    if module is None or not can_compile():
        return general.search
    loaded = import_module(module)
    search: Search = loaded.search
    # A first, short search compiles the kernel.
    start = game.start("1")
    start = start._replace(base=start.base or ACE)
    search(game, start, Budget(float("inf"), max_states=100))
    if module == ENGINE:
        loaded.warm_up(game, start)
    return search
