"""A bot's whole game, at a person's pace. This runs in a solver process."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from app.contests.races.bots.strength import Strength
from app.rules.autoplay import Autoplay
from app.rules.finish import can_finish
from app.rules.game import Game
from app.rules.history import History, Status
from app.rules.moves import Action, Command, Turn
from app.rules.serialization import pack
from app.workers.jobs import Report

AUTOPLAY = Autoplay.SAFE
_FIRST_LOOK_SECONDS = 2
# Turning the stock takes less thought than moving a card.
_TURN_SHARE = 0.45
_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.6, 15


class TimedMove(NamedTuple):
    # Milliseconds since the start.
    after: int
    move: str
    # The game after it.
    status: str
    score: int
    moves: int
    position: str


def play_game(
    game: Game, report: Report, seed: str, strength: Strength, may_compile: bool, seconds: int
) -> list[TimedMove]:
    """Up to the end of the game, or of the time."""
    history = History.deal(game, seed)
    history.request(None, AUTOPLAY)
    timed: list[TimedMove] = []
    spent: float = _FIRST_LOOK_SECONDS
    for action in _actions(history, strength, may_compile):
        spent += _pause(strength, action)
        if spent >= seconds or history.status is not Status.PLAYING:
            break
        history.request(action, AUTOPLAY)
        state = (history.status.value, history.score, history.moves, pack(history.position))
        timed.append(TimedMove(round(1000 * spent), str(action), *state))
    return timed


def _actions(history: History, strength: Strength, may_compile: bool) -> Iterator[Action]:
    """The caller plays each one before it asks for the next."""
    from app.solver.hints.effort import Effort
    from app.solver.hints.players import play_on

    efforts = {Strength.REGULAR: Effort.QUICK, Strength.EXPERT: Effort.FULL} if may_compile else {}
    effort = efforts.get(strength, Effort.PLAIN)
    for move in play_on(history.game, [history.position], AUTOPLAY, effort):
        yield Command.FINISH if can_finish(history.game, history.position) else move
    yield Command.RESIGN


def _pause(strength: Strength, action: Action) -> float:
    """Mostly brisk, with a long think now and then."""
    usual = strength.seconds_a_move * (_TURN_SHARE if isinstance(action, Turn) else 1)
    return min(max(usual * random.lognormvariate(-0.1, 0.45), _SHORTEST_SECONDS), _LONGEST_SECONDS)
