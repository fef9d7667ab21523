"""One solver process, as the server sees it.

Its pipes are read on a thread, since not every event loop on Windows can have subprocesses.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from app.rules.game import Game
from app.rules.options import format_options
from app.workers import main
from app.workers.jobs import Report

# The first job of its kind in a process may have to compile the search.
_COMPILE_SECONDS = 180
# Ctrl-C is for the server, which then stops its solvers. Elsewhere a new session sees to that.
_WINDOWS_FLAGS = 0
if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS


class SolverProcess:
    def __init__(self, niceness: int) -> None:
        # -P and PYTHONPATH: this very package, not some `app` in the working folder.
        path = [str(Path(main.__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        limits = {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(filter(None, path))}
        self._process = subprocess.Popen(
            (sys.executable, "-P", "-m", main.__name__, str(niceness)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | limits,
            start_new_session=True,
            creationflags=_WINDOWS_FLAGS,
        )
        self._thread = ThreadPoolExecutor(1, "solver")
        self._warm: set[tuple[object, Game]] = set()
        self._retired = False

    @property
    def alive(self) -> bool:
        return not self._retired and self._process.poll() is None

    async def run(
        self,
        function: Callable[..., Any],
        game: Game,
        arguments: tuple[object, ...],
        limit: float,
        report: Report,
    ) -> Any:
        """After any error, a timeout too, the process must be stopped."""
        loop = asyncio.get_running_loop()
        job = (function, game.id, format_options(game.options), arguments)

        def relay(share: float) -> None:
            loop.call_soon_threadsafe(report, share)

        async with asyncio.timeout(limit + ((function, game) not in self._warm) * _COMPILE_SECONDS):
            result = await loop.run_in_executor(self._thread, self._exchange, job, relay)
        self._warm.add((function, game))
        return result

    async def stop(self) -> None:
        self._process.kill()
        await asyncio.shield(asyncio.wrap_future(self._thread.submit(self._reap)))
        self._thread.shutdown(wait=False)

    def _exchange(self, job: object, report: Report) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        pickle.dump(job, self._process.stdin)
        self._process.stdin.flush()
        while True:
            kind, value = pickle.load(self._process.stdout)
            if kind != "progress":
                self._retired = kind == "last"
                return value
            report(value)

    def _reap(self) -> None:
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
