"""From rollouts to how often the hints, who think harder, really win."""

import math
from functools import cache

from app.rules.game import Game
from app.rules.position import Position
from app.solver.player.interface import Estimate
from app.solver.trained import trained

# For a game with no fitted curve: the share of rollouts won, as it is.
PLAIN_CURVE = (0.0, 0.0, 1.0, 1.0, 0.0)
# The terms from this one on are evidence. Their weights are never below zero, so that a better
# rollout never lowers a chance.
FIRST_EVIDENCE = 2
# Keeps the odds of 0 and 1 finite.
_EDGE = 0.004


def calibrated(game: Game, position: Position, estimate: Estimate) -> float:
    """The chance of winning that an estimate from this position stands for."""
    if not estimate.worths:
        return estimate.worth
    fitted = trained(game, "chances")
    curve = zip(
        fitted["curve"] if fitted else PLAIN_CURVE, terms(game, position, estimate), strict=True
    )
    return 1 / (1 + math.exp(-sum(weight * term for weight, term in curve)))


def terms(game: Game, position: Position, estimate: Estimate) -> tuple[float, ...]:
    """What a curve weighs. The more is unseen, the further rollouts fall behind the hints."""
    early = position.unseen_count() / _unseen_at_deal(game)
    wins = _log_odds(estimate.wins)
    return early, 1 - early, early * wins, (1 - early) * wins, _log_odds(estimate.worth)


def _log_odds(share: float) -> float:
    return math.log((share + _EDGE) / (1 - share + _EDGE))


@cache
def _unseen_at_deal(game: Game) -> int:
    return game.start("1").unseen_count()
