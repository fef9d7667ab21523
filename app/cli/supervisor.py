"""Keeps the workers of a server running, and says when one had to be replaced."""

import logging

from uvicorn.supervisors import Multiprocess

from app.web.metrics import forget_worker

# A worker cannot answer the supervisor while it is importing, which on a busy machine is slow.
ANSWER_SECONDS = 60

logger = logging.getLogger(__name__)


class Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        for worker in before:
            # While this process has that end too, a worker that dies when asked is waited for.
            worker.child_conn.close()
        super().keep_subprocess_alive()
        for worker in before:
            if worker not in self.processes:
                forget_worker(worker.pid)
                logger.warning(
                    "Worker %s ended, or gave no answer for %d seconds (exit code %s). "
                    "Another was started.",
                    *(worker.pid, ANSWER_SECONDS, worker.exitcode),
                )
