import asyncio
import os

import psutil
import pytest

from app.askers import Asker
from app.errors import TryLater, Unavailable
from app.rules.games import game_for
from app.workers.main import MOST_MEMORY
from app.workers.pool import MOST_WAITING, MOST_WAITING_FOR_ONE, SolverPool
from tests.support import odd_jobs

GOLF = game_for("golf")


def with_pool(scenario, size=1, **options):
    async def run():
        pool = SolverPool(size, niceness=3, **options)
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


def test_a_process_that_has_compiled_is_replaced_by_one_that_loads(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))

    async def scenario(pool):
        return [await pool.run(odd_jobs.use_a_kernel, GOLF, limit=60) for _ in range(3)]

    first, second, third = with_pool(scenario)
    assert first != second == third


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


def served_and_refused(askers):
    async def scenario(pool):
        finished = []

        async def job(asker):
            await pool.run(odd_jobs.sleep, GOLF, 0, limit=60, asker=asker)
            finished.append(asker)

        answers = await asyncio.gather(*map(job, askers), return_exceptions=True)
        return finished, [asker for asker, error in zip(askers, answers, strict=True) if error]

    return with_pool(scenario)


def test_askers_take_turns_and_only_the_greedy_one_is_refused():
    greedy, *pupils = (Asker("school", number) for number in range(41))
    served, refused = served_and_refused([greedy] * (MOST_WAITING_FOR_ONE + 1) + pupils)
    assert refused == [greedy]
    assert served[:42] == [greedy, *pupils, greedy]


def test_an_address_with_many_players_has_one_turn_and_pays_for_a_full_queue():
    guests, other = [Asker("crowded", number) for number in range(MOST_WAITING)], Asker("home")
    served, refused = served_and_refused([*guests, other, other])
    assert refused == guests[-2:]
    assert served[:4] == [guests[0], other, guests[1], other]


def test_an_idle_process_ends_unless_work_is_expected_and_the_next_job_gets_another():
    async def scenario(pool):
        first, *_ = await pool.run(odd_jobs.describe_process, GOLF, limit=60)
        for _ in range(30):
            pool.stay()
            await asyncio.sleep(0.02)
        # A second process is started only for a second job at the same time.
        assert (await pool.run(odd_jobs.describe_process, GOLF, limit=60))[0] == first
        async with asyncio.timeout(60):
            while psutil.pid_exists(first):
                await asyncio.sleep(0.02)
        assert pool.processes == 0
        assert (await pool.run(odd_jobs.describe_process, GOLF, limit=60))[0] != first

    with_pool(scenario, size=2, idle_seconds=0.4)


def test_a_process_that_died_while_idle_costs_nobody_an_answer():
    async def scenario(pool):
        first, *_ = await pool.run(odd_jobs.describe_process, GOLF, limit=60)
        psutil.Process(first).kill()
        os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
        assert (await pool.run(odd_jobs.describe_process, GOLF, limit=60))[0] != first

    with_pool(scenario)


def test_the_loop_need_not_have_subprocesses(monkeypatch):
    """On Windows, that of a server with several workers has none."""
    unable = asyncio.BaseEventLoop._make_subprocess_transport
    monkeypatch.setattr(asyncio.SelectorEventLoop, "_make_subprocess_transport", unable)
    assert with_pool(lambda pool: pool.run(odd_jobs.allocate, GOLF, 3, limit=60)) == 3
