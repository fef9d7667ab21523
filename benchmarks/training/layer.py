"""The slopes of the policy's hidden layer."""

from typing import Any

import numpy as np

from app.solver.jit import add_row, inner
from app.solver.player.learned.layer import (
    FACTS,
    INPUTS,
    ONE,
    OUTPUTS,
    UNITS,
    activate,
    kind_of,
    row_of,
)
from app.solver.player.learned.model import Model
from app.solver.player.learned.policy import FEATURES

_SPREAD = 0.1


def random_layer(seed: int) -> Any:
    shape = INPUTS + FEATURES * len(FACTS), UNITS
    rows = np.random.default_rng(seed).normal(0, _SPREAD, shape).astype(np.float32)
    rows[OUTPUTS:INPUTS] = np.resize([_SPREAD, -_SPREAD], UNITS)
    return rows


@inner
def add_slopes(model: Model, features: Any, pull: float, slopes: Any) -> None:
    """The last row of `slopes` is scratch."""
    kind, units, scaled = kind_of(features), model.scratch.units, np.float32(pull / ONE)
    activate(model.layer, features, units)
    for unit in range(UNITS):
        slopes[OUTPUTS + kind, unit] += scaled * max(units[unit], np.int16(0))
        slopes[-1, unit] = scaled * model.layer[OUTPUTS + kind, unit] * (units[unit] > 0)
    add_row(slopes[kind], slopes[-1])
    for feature in range(FEATURES):
        add_row(slopes[row_of(features, feature)], slopes[-1])


def gathered(slopes: Any) -> Any:
    """From the rows for play to a file's."""
    by_fact = FACTS @ slopes[INPUTS:-1].reshape(FEATURES, -1, UNITS)
    return np.vstack([slopes[:INPUTS], *by_fact])
