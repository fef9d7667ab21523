"""From trial games, which are played by rules of thumb, to how often the hints really win."""

import math
from collections.abc import Sequence
from functools import cache

from app.coach.luck.curves import CURVES
from app.coach.luck.trials import Trial
from app.rules.game import Game
from app.rules.games import stored_game
from app.rules.position import Position
from app.solver.hints.sampling.styles import style_for

# For a game like none that was fitted: the share of trial games won, as it is.
PLAIN_CURVE = (0.0, 0.0, 1.0, 0.0, 0.0, 0.0)
# Keeps the odds of 0 and 1 finite.
_EDGE = 0.004
# A share of wins from which the trial games have shown that there is a way.
_SOME_WINS = 0.005


def calibrated(game: Game, position: Position, trial: Trial) -> float:
    """The chance of winning that a trial from this position stands for."""
    if trial.is_certain:
        return trial.worth
    return on_curve(_curve_for(game), terms(game, position, trial))


def terms(game: Game, position: Position, trial: Trial) -> tuple[float, ...]:
    """What a curve weighs. The more is unseen, the further rules of thumb fall behind the hints."""
    share = trial.wins / trial.samples
    worth, wins = _log_odds(trial.worth), _log_odds(share)
    unseen = position.unseen_count() / _unseen_at_deal(game)
    # Where the hints see much further than rules of thumb, one win in a hundred is far from none.
    no_way = math.exp(-share / _SOME_WINS)
    return 1, worth, wins, unseen, unseen * worth, no_way


def on_curve(curve: Sequence[float], terms: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(w * term for w, term in zip(curve, terms, strict=True))))


def _log_odds(share: float) -> float:
    return math.log((share + _EDGE) / (1 - share + _EDGE))


@cache
def _unseen_at_deal(game: Game) -> int:
    return game.start("1").unseen_count()


@cache
def _curve_for(game: Game) -> tuple[float, ...]:
    """That of the fitted variant of this game, with the same cards, which is most like it."""
    fitted = {stored_game(*name): curve for name, curve in CURVES.items()}

    def likeness(other: Game) -> tuple[bool, bool, int]:
        shared = len(game.options.items() & other.options.items())
        return style_for(other) == style_for(game), other.stock == game.stock, shared

    kin = [g for g in fitted if (type(g), g.table.pack) == (type(game), game.table.pack)]
    return fitted[max(kin, key=likeness)] if kin else PLAIN_CURVE
