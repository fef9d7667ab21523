"""Adam, which gives each weight a step of its own size."""

from typing import Any

import numpy as np

_MEAN_DECAY, _SQUARE_DECAY = 0.9, 0.99


class Adam:
    def __init__(self, shape: tuple[int, ...], floor: float) -> None:
        """No divisor is under `floor` times the greatest, so that rare weights do not wander."""
        self._mean, self._square = np.zeros((2, *shape), np.float32)
        self._floor, self._batches = floor, 0

    def ascent(self, slope: Any, rows: Any = ...) -> Any:
        self._batches += 1
        self._mean[rows] += (1 - _MEAN_DECAY) * (slope - self._mean[rows])
        self._square[rows] += (1 - _SQUARE_DECAY) * (slope * slope - self._square[rows])
        spread = np.sqrt(self._square[rows] / (1 - _SQUARE_DECAY**self._batches))
        return self._mean[rows] / (spread + self._floor * spread.max() + 1e-12)
