"""A fair, bounded queue for low-priority solver processes.

A process starts when there is work for it, ends when there has been none for a while, and is
replaced if it crashes, overruns or has compiled.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from app.askers import SERVER, Asker
from app.errors import TryLater, Unavailable
from app.messages import _
from app.rules.game import Game
from app.workers.jobs import Report
from app.workers.process import SolverProcess

T = TypeVar("T")
MOST_WAITING = 256
MOST_WAITING_FOR_ONE = 8
IDLE_SECONDS = 30

logger = logging.getLogger(__name__)


def check_share(earlier_questions: int) -> None:
    if earlier_questions >= MOST_WAITING_FOR_ONE:
        raise TryLater("solver_busy", _("The solver is still at your earlier questions."), 5)


@dataclass(eq=False)
class _Job:
    background: bool
    asker: Asker
    function: Callable[..., Any]
    game: Game
    arguments: tuple[object, ...]
    limit: float
    report: Report
    answer: asyncio.Future[Any]


class SolverPool:
    def __init__(self, size: int, niceness: int, idle_seconds: float = IDLE_SECONDS) -> None:
        self.size = size
        self.processes = 0
        self._niceness, self._idle_seconds = niceness, idle_seconds
        # In the order of their turns.
        self._queue: list[_Job] = []
        self._running: list[_Job] = []
        self._wanted_at = 0.0
        # One for each attendant without a job. Those with a process are called first.
        self._bells: list[asyncio.Event] = []
        self._attendants = [asyncio.create_task(self._attend()) for _ in range(size)]

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def awaited(self) -> int:
        """Jobs that a player is waiting for, running ones too."""
        return sum(not job.background for job in self._queue + self._running)

    async def run(
        self,
        function: Callable[..., T],
        game: Game,
        *arguments: object,
        limit: float,
        background: bool = False,
        report: Report = lambda share: None,
        asker: Asker = SERVER,
    ) -> T:
        """Run one of `jobs`. Past `limit` seconds its process is killed.

        Askers take turns, and `background` jobs wait for all others. Cancelling takes a job out
        of the queue; one that has begun runs on, which is cheaper than a new process.
        """
        if asker != SERVER:
            check_share(sum(job.asker == asker for job in self._queue + self._running))
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _Job(background, asker, function, game, arguments, limit, report, answer)
        self._queue.append(job)
        if self.waiting > MOST_WAITING:
            self._shed_one()
        if self._bells:
            self._bells.pop().set()
        try:
            return await answer
        finally:
            with suppress(ValueError):
                self._queue.remove(job)

    def stay(self) -> None:
        """Work is likely to come, so processes that are running count their idle time from now."""
        self._wanted_at = time.monotonic()

    async def close(self) -> None:
        for attendant in self._attendants:
            attendant.cancel()
        await asyncio.gather(*self._attendants, return_exceptions=True)

    def _shed_one(self) -> None:
        """A full queue refuses whoever holds most of it, and not whoever comes next."""
        address = Counter(job.asker.address for job in self._queue).most_common(1)[0][0]
        job = next(job for job in reversed(self._queue) if job.asker.address == address)
        self._queue.remove(job)
        if not job.answer.done():
            busy = TryLater(
                "solver_busy", _("The solver's queue is full. Try again in a moment."), 5
            )
            job.answer.set_exception(busy)

    async def _attend(self) -> None:
        while True:
            while not self._queue:
                await self._rest(None)
            await self._work_with_one_process()

    async def _work_with_one_process(self) -> None:
        process: SolverProcess | None = None
        try:
            while job := await self._next_job(process):
                try:
                    if process is None:
                        process = SolverProcess(self._niceness)
                        self.processes += 1
                    result = await process.run(
                        job.function, job.game, job.arguments, job.limit, job.report
                    )
                except Exception as error:
                    logger.warning("A solver failed on %s: %s", job.game, type(error).__name__)
                    if not job.answer.done():
                        failure = Unavailable(
                            "solver_failed", _("The solver broke off. Try again.")
                        )
                        job.answer.set_exception(failure)
                    return
                finally:
                    self._running.remove(job)
                if not job.answer.done():
                    job.answer.set_result(result)
        finally:
            if process:
                self.processes -= 1
                await process.stop()

    async def _next_job(self, process: SolverProcess | None) -> _Job | None:
        """None once the process has idled for long enough, or has died or retired."""
        free_at = time.monotonic()
        while not self._queue and (process is None or process.alive):
            left = max(free_at, self._wanted_at) + self._idle_seconds - time.monotonic()
            if left <= 0:
                return None
            await self._rest(left)
        if process and not process.alive:
            return None
        job = min(self._queue, key=lambda job: job.background)
        self._queue.remove(job)
        self._running.append(job)
        # Its address goes to the back, and its asker to the very back.
        served = job.asker
        self._queue.sort(key=lambda job: (job.asker.address == served.address, job.asker == served))
        return job

    async def _rest(self, seconds: float | None) -> None:
        bell = asyncio.Event()
        self._bells.insert(0 if seconds is None else len(self._bells), bell)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await bell.wait()
        finally:
            with suppress(ValueError):
                self._bells.remove(bell)
