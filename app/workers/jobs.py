"""A job is a function that a solver process calls with a game, a `Report` and its own arguments.

It imports the solver inside, so that the web process stays small.
"""

from collections.abc import Callable

from app.rules.game import Game

# Takes the share of the job that is done.
Report = Callable[[float], None]


def prepare_hints(game: Game, report: Report) -> None:
    from app.solver.hints import warm_up

    warm_up(game)
