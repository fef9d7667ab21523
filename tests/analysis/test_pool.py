import asyncio
import os
import subprocess
import sys

import pytest

from app.analysis.pool import MOST_WAITING, SolverPool
from app.analysis.worker import MOST_MEMORY
from app.errors import TryLater, Unavailable
from app.rules.games import game_for
from tests.support import odd_jobs

GOLF = game_for("golf")


def with_pool(scenario):
    async def run():
        pool = SolverPool(1, niceness=3)
        try:
            return await scenario(pool)
        finally:
            await pool.close()

    return asyncio.run(run())


def test_jobs_run_in_another_process_at_a_lower_priority():
    reports = []
    pid, niceness, game = with_pool(
        lambda pool: pool.run(odd_jobs.describe_process, GOLF, limit=60, report=reports.append)
    )
    assert (niceness, game, reports) == (min(os.nice(0) + 3, 19), "golf", [0.5])
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize(
    ("job", "arguments", "limit"),
    [
        (odd_jobs.crash, (), 60),
        (odd_jobs.sleep, (600,), 0.05),
        (odd_jobs.allocate, (MOST_MEMORY,), 60),
    ],
    ids=["crash", "time", "memory"],
)
def test_a_process_that_fails_is_replaced(job, arguments, limit):
    async def scenario(pool):
        before, *_ = await pool.run(odd_jobs.describe_process, GOLF, limit=60)
        await pool.run(odd_jobs.sleep, GOLF, 0, limit=60)
        with pytest.raises(Unavailable, match="broke off"):
            await pool.run(job, GOLF, *arguments, limit=limit)
        after, *_ = await pool.run(odd_jobs.describe_process, GOLF, limit=60)
        assert after != before

    with_pool(scenario)


def test_players_go_before_background_work_and_a_full_queue_says_so():
    async def scenario(pool):
        finished = []

        async def job(name, background):
            await pool.run(odd_jobs.sleep, GOLF, 0, limit=60, background=background)
            finished.append(name)

        jobs = [job("chore", True) for _ in range(MOST_WAITING - 1)] + [job("player", False)]
        *_, refused = await asyncio.gather(*jobs, job("late", False), return_exceptions=True)
        assert isinstance(refused, TryLater)
        assert "queue is full" in str(refused)
        assert finished[0] == "player"

    with_pool(scenario)


def test_the_web_process_does_not_load_the_searches():
    check = "import sys, app.cli.serve; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
