"""The chance of winning from what had been seen, and what a move seems to cost of it."""

from app.coach.luck.calibration import calibrated
from app.coach.luck.results import Reading
from app.coach.luck.trials import can_sample, quiet_result, trial, way_on
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.player.interface import Line

_DIGITS = 3


def read(game: Game, position: Position, move: Move | None = None) -> Reading:
    """Some card must be unseen."""
    if not can_sample(game):
        return Reading(None)
    way = way_on(game, position)
    chance = calibrated(game, position, trial(game, position, way))
    cost = 0.0
    if move and way[:1] != (move,):
        line: Line = (move,)
        if after := quiet_result(game, position, move):
            line += way_on(game, after)
        cost = chance - calibrated(game, position, trial(game, position, line))
    return Reading(round(chance, _DIGITS), cost)
