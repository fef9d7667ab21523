"""A bounded pool of low-priority solver processes. One that crashes or overruns is replaced."""

import asyncio
import logging
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from app.analysis import worker
from app.analysis.jobs import Report
from app.errors import TryLater, Unavailable
from app.rules.game import Game
from app.rules.options import format_options

T = TypeVar("T")
MOST_WAITING = 16
# The first job of its kind in a process may have to compile the search.
_COMPILE_SECONDS = 180

logger = logging.getLogger(__name__)


@dataclass(order=True)
class _Job:
    background: bool
    arrival: int
    function: Callable[..., Any] = field(compare=False)
    game: Game = field(compare=False)
    arguments: tuple[object, ...] = field(compare=False)
    limit: float = field(compare=False)
    report: Report = field(compare=False)
    answer: asyncio.Future[Any] = field(compare=False)


class _Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._warm: set[tuple[object, Game]] = set()

    @classmethod
    async def start(cls, niceness: int) -> "_Process":
        # -P and PYTHONPATH: this very package, not some `app` in the working folder.
        path = [str(Path(worker.__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        limits = {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(filter(None, path))}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker.__name__, str(niceness)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | limits,
            # Ctrl-C is for the server, which then stops its solvers.
            start_new_session=True,
        )
        return cls(process)

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def run(self, job: _Job) -> Any:
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs
        assert answers
        kind_of_job = (job.function, job.game)
        options = format_options(job.game.options)
        async with asyncio.timeout(job.limit + (kind_of_job not in self._warm) * _COMPILE_SECONDS):
            jobs.write(worker.framed((job.function, job.game.id, options, job.arguments)))
            while True:
                (size,) = worker.LENGTH.unpack(await answers.readexactly(worker.LENGTH.size))
                kind, value = pickle.loads(await answers.readexactly(size))
                if kind == "done":
                    self._warm.add(kind_of_job)
                    return value
                job.report(value)

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()


class SolverPool:
    """Processes start when there is first work for them."""

    def __init__(self, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._queue: asyncio.PriorityQueue[_Job] = asyncio.PriorityQueue()
        self._arrivals = count()
        self._attendants = [asyncio.create_task(self._attend()) for _ in range(size)]

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    def check_room(self) -> None:
        if self.waiting >= MOST_WAITING:
            raise TryLater("solver_busy", "The solver's queue is full. Try again in a moment.", 5)

    async def run(
        self,
        function: Callable[..., T],
        game: Game,
        *arguments: object,
        limit: float,
        background: bool = False,
        report: Report = lambda share: None,
    ) -> T:
        """Run one of `jobs`. Past `limit` seconds its process is killed."""
        self.check_room()
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        arrival = next(self._arrivals)
        self._queue.put_nowait(
            _Job(background, arrival, function, game, arguments, limit, report, answer)
        )
        return await answer

    async def close(self) -> None:
        for attendant in self._attendants:
            attendant.cancel()
        await asyncio.gather(*self._attendants, return_exceptions=True)

    async def _attend(self) -> None:
        process: _Process | None = None
        try:
            while True:
                job = await self._queue.get()
                if job.answer.cancelled():
                    continue
                try:
                    if process is None or not process.alive:
                        process = await _Process.start(self._niceness)
                    result = await process.run(job)
                except (EOFError, OSError, RuntimeError) as error:
                    logger.warning("A solver failed on %s: %s", job.game, type(error).__name__)
                    if process:
                        await process.stop()
                    if not job.answer.cancelled():
                        failure = Unavailable("solver_failed", "The solver broke off. Try again.")
                        job.answer.set_exception(failure)
                else:
                    if not job.answer.cancelled():
                        job.answer.set_result(result)
        finally:
            if process:
                await process.stop()
