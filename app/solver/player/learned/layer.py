"""A hidden layer, which adds to the policy's score what only several features say together.

It takes long to train, so few games have one. Its weights are whole numbers, which are fast.
"""

from typing import Any

import numpy as np

from app.solver.jit import LANES, add_row, inner
from app.solver.player.learned.policy import BASIS, FEATURES, SHAPE

UNITS, ONE, FACTS = LANES, 128, BASIS[256:]
# A row has a weight for each unit. By kind of step there are the biases, and the weights that lead
# to the score. Then come the rows of each feature: in a file by single fact, in play by all four.
OUTPUTS, INPUTS = SHAPE[0], 2 * SHAPE[0]
NO_LAYER = np.zeros((0, UNITS), np.int16)


def layer_for_play(rows: Any) -> Any:
    by_feature = FACTS.T @ rows[INPUTS:].reshape(-1, len(FACTS), UNITS)
    return np.rint(np.vstack([rows[:INPUTS], *by_feature])).astype(np.int16)


@inner
def kind_of(features: Any) -> int:
    return int(features[0] >> 8) // FEATURES


@inner
def row_of(features: Any, feature: int) -> Any:
    return np.uint64(INPUTS + (feature << 8 | features[feature] & 255))


@inner
def activate(layer: Any, features: Any, units: Any) -> None:
    for unit in range(UNITS):
        units[unit] = 0
    add_row(units, layer[kind_of(features)])
    for feature in range(FEATURES):
        add_row(units, layer[row_of(features, feature)])


@inner
def layer_score(layer: Any, features: Any, units: Any) -> Any:
    activate(layer, features, units)
    outputs, total = layer[OUTPUTS + kind_of(features)], 0
    for unit in range(UNITS):
        total += max(units[unit], 0) * outputs[unit]
    return np.float32(total / ONE**2)
