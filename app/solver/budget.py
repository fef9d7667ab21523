"""How much longer a search may run."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Clock = Callable[[], float]


class Budget:
    """Seconds and states. A search only asks when to stop, so the clock never steers it."""

    def __init__(
        self,
        seconds: float,
        max_states: int | None = None,
        clock: Clock = time.perf_counter,
        stop_at_win: bool = True,
        quick: bool = False,
    ) -> None:
        # False asks for the best score, in a game that is played for one.
        self.stop_at_win = stop_at_win
        # True asks for any win, however long.
        self.quick = quick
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

    @contextmanager
    def at_most(self, states: int | None) -> Iterator[None]:
        """Hold a part of the search to this many more states."""
        whole = self._max_states
        if states is not None:
            self._max_states = min(whole, self.states + states)
        try:
            yield
        finally:
            self._max_states = whole
