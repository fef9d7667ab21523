"""Servers that start in a moment, as forks of a process that has loaded the product already."""

import multiprocessing
import os
import subprocess
from unittest.mock import patch

from app.cli import main
from tests.support.server import PATIENCE, start_process
from tests.support.site import QUICK_HASHER
from tests.support.solvers import BorrowedProcess

_CONTEXT = multiprocessing.get_context("forkserver")


def preload(with_kit):
    kit = ["tests.support.preloaded_kit"] * with_kit
    _CONTEXT.set_forkserver_preload(["tests.support.preloaded", *kit])


def _run(arguments, log, environment):
    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    with (
        # A solver that has been idle is kept, as its successor would take seconds to load.
        patch("app.workers.pool.SolverProcess", BorrowedProcess),
        patch("app.accounts.passwords.PasswordHasher", lambda: QUICK_HASHER),
        patch("app.contests.races.lobby.COUNTDOWN", 500),
    ):
        main(arguments)


class _Fork:
    """As much of a `Popen` as a server needs."""

    def __init__(self, *arguments):
        self._process = _CONTEXT.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def send_signal(self, how):
        os.kill(self.pid, how)

    def wait(self, seconds):
        self._process.join(seconds)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("patience", seconds)


def start_or_fork(server, arguments, log, environment):
    """A server with its own program, working folder or workers starts from nothing."""
    if server.program != PATIENCE or server.cwd or "--workers" in arguments:
        return start_process(server, arguments, log, environment)
    return _Fork(arguments, log, environment)
