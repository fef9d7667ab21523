import asyncio

import pytest

from app import clock
from app.errors import NotFound, Unavailable
from app.live import hub as hub_module
from app.live.hub import Hub


class Counter:
    """A topic whose value is the number of times that it has been read."""

    def __init__(self, *failures, changes_in=None):
        self.reads, self.failures, self.changes_in = 0, list(failures), changes_in

    async def __call__(self):
        if self.failures:
            raise self.failures.pop()
        self.reads += 1
        return self.reads, self.changes_in and clock.now() + self.changes_in


def test_a_stalled_follower_delays_nobody_and_skips_to_the_latest():
    async def scenario():
        hub, load = Hub(), Counter()
        with hub.follow("t", load) as stalled, hub.follow("t", load) as eager:
            await asyncio.gather(anext(stalled), anext(eager))
            for _ in range(100):
                hub.publish(["t", "another"])
                latest = await anext(eager)
            assert await anext(stalled) == latest == load.reads == 101
        hub.publish(["t"])
        await asyncio.sleep(0)
        assert load.reads == 101

    asyncio.run(scenario())


def test_a_topic_is_read_again_when_its_time_comes():
    async def scenario():
        with Hub().follow("t", Counter(changes_in=1)) as values:
            assert await anext(values) < await anext(values)

    asyncio.run(scenario())


def test_followers_wait_out_an_outage_but_hear_of_a_refusal(monkeypatch):
    monkeypatch.setattr(hub_module, "_RETRY_SECONDS", 0)

    async def first_value(failure):
        with Hub().follow("t", Counter(failure)) as values:
            return await anext(values)

    assert asyncio.run(first_value(Unavailable("down", "down"))) == 1
    with pytest.raises(NotFound):
        asyncio.run(first_value(NotFound("game")))
