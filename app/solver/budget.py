"""How much longer a search may run."""

import math
import time
from collections.abc import Callable

Clock = Callable[[], float]


class Budget:
    """Seconds and states. A search only asks when to stop, so the clock never steers it."""

    def __init__(
        self, seconds: float, max_states: int | None = None, clock: Clock = time.perf_counter
    ) -> None:
        self.seconds = seconds
        self.states = 0
        self._max_states = math.inf if max_states is None else max_states
        self._clock = clock
        self._began = clock()

    @property
    def elapsed(self) -> float:
        return self._clock() - self._began

    @property
    def is_late(self) -> bool:
        return self.elapsed >= self.seconds

    @property
    def is_spent(self) -> bool:
        return self.states >= self._max_states or self.is_late

    def allowance(self, states: int) -> int:
        """This many states, or as many as are left."""
        return int(min(states, self._max_states - self.states))
