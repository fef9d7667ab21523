"""Hints that use only what the player has seen. docs/hints.md gives the method."""

from collections.abc import Sequence

from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.hints.lookahead import nearest_progress
from app.solver.hints.plans import checked
from app.solver.hints.reasons import GAME_OVER, NO_USEFUL_MOVE, reason_for
from app.solver.hints.seen import as_seen
from app.solver.outcome import Hint


def hint(game: Game, line: Sequence[Position], plan: Sequence[Move] = ()) -> Hint:
    """The move to make in the last position of `line`, and why."""
    if game.is_over(line[-1]):
        return Hint(None, GAME_OVER)
    position = as_seen(line[-1])
    chosen = checked(game, position, plan) or checked(
        game, position, nearest_progress(game, position)
    )
    if chosen is None:
        return Hint(None, NO_USEFUL_MOVE)
    return Hint(chosen.moves[0], reason_for(game, position, chosen), chosen.moves[1:])
