"""Solver processes that pass from one test's site to the next, with their kernels loaded."""

import asyncio
from collections import defaultdict

from app.workers.process import SolverProcess

# By niceness, which keeps each to the jobs of one kind of pool.
_spare = defaultdict(list)


class BorrowedProcess:
    """One that has failed, retired or is still at a job is stopped, as any other."""

    def __init__(self, niceness):
        self._spare = _spare[niceness]
        self._process = self._spare.pop() if self._spare else SolverProcess(niceness)
        self._is_idle = False

    @property
    def alive(self):
        return self._process.alive

    async def run(self, *job):
        self._is_idle = False
        result = await self._process.run(*job)
        self._is_idle = True
        return result

    async def stop(self):
        if self._is_idle and self.alive:
            self._spare.append(self._process)
        else:
            await self._process.stop()


def stop_spare_processes():
    for processes in _spare.values():
        while processes:
            asyncio.run(processes.pop().stop())
