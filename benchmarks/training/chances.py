"""The `chances` entries of a game's file: the curve from rollouts to the hints' wins."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from app.coach.luck.calibration import FIRST_EVIDENCE, PLAIN_CURVE, terms
from app.coach.luck.trials import trial, way_on
from app.rules.game import Game
from benchmarks.played import sights
from benchmarks.training.players import families, share_of_work

# The pull towards the plain curve, in games.
_RIDGE = 0.5
# The least weight of a win, so that more of them always raise a chance.
_LEAST = np.array([-np.inf] * FIRST_EVIDENCE + [0.05, 0.05, 0])


def chances(variants: Sequence[Game], games: int, keep: Path | None) -> Iterator[Any]:
    """From the hints' games on so many of the first numbered deals."""
    for family in families(variants):
        game, deals = family[0], round(games * share_of_work(family))
        cases = [
            (terms(game, position, estimate), won)
            for _, position, won in sights(game, range(1, deals + 1), keep)
            if (estimate := trial(game, position, way_on(game, position))).worths
        ]
        if cases:
            rows, wins = map(np.array, zip(*cases, strict=True))
            curve = fitted_curve(rows, wins, _RIDGE * len(rows) / deals)
            yield {"variants": family, "games": deals, "curve": curve}


def fitted_curve(rows: Any, wins: Any, ridge: float) -> list[float]:
    """A logistic regression, one weight at a time, which makes it easy to hold them to bounds."""
    plain, curve = np.array(PLAIN_CURVE), np.array(PLAIN_CURVE)
    for index in list(range(len(curve))) * 500:
        errors = wins - 1 / (1 + np.exp(-rows @ curve))
        slope = rows[:, index] @ errors - ridge * (curve[index] - plain[index])
        # No curvature is greater, so the step never overshoots.
        bend = rows[:, index] @ rows[:, index] / 4 + ridge
        curve[index] = max(curve[index] + slope / bend, _LEAST[index])
    return [round(weight, 2) for weight in curve.tolist()]
