"""Finds a winnable deal. A job for a solver process."""

from collections.abc import Sequence

from app.rules.game import Game
from app.solver.outcome import Verdict
from app.workers.jobs import Report


def first_winnable(game: Game, report: Report, seeds: Sequence[str], seconds: float) -> str | None:
    from app.solver.search import solve, warm_up

    warm_up(game)
    for seed in seeds:
        if solve(game, game.start(seed), seconds).verdict is Verdict.WINNABLE:
            return seed
    return None
