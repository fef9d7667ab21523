import asyncio
from types import SimpleNamespace

from app.coach.puzzles.supply import PuzzleSupply


def test_topping_up_stops_even_if_the_deals_come_to_rest_at_that_instant():
    """Or a server that is stopped just then would never end."""

    async def scenario():
        deals = SimpleNamespace(at_rest=asyncio.Event())
        database = SimpleNamespace(read=lambda _: asyncio.Event().wait())
        task = asyncio.create_task(PuzzleSupply(database, None, deals).top_up())
        for _ in range(3):
            await asyncio.sleep(0)
        deals.at_rest.set()
        task.cancel()
        await asyncio.wait([task], timeout=1)
        return task.cancelled()

    assert asyncio.run(scenario())
