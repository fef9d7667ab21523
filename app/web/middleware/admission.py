"""Lets only a few of an address's requests work at once, so that others never wait for many.

A page takes the event loop some milliseconds. Within the rate of requests, a few hundred at once
would hold up everybody's moves for seconds.
"""

import asyncio
from collections import Counter
from contextlib import ExitStack
from weakref import WeakValueDictionary

from starlette.types import Scope

from app.errors import TryLater
from app.messages import _

MOST_AT_WORK = 2
# A class's first visit, through a proxy that passes on all of its requests for files at once.
MOST_WAITING = 5000
# A request that takes longer than this is waiting for something, and not working.
_WORK_SECONDS = 0.25


class Admission:
    def __init__(self) -> None:
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()

    async def enter(self, address: str) -> ExitStack:
        """Waits for a place, which is held until the stack is closed."""
        if self._waiting[address] >= MOST_WAITING:
            raise TryLater("rate_limited", _("Too many requests at once. Try again in a moment."))
        places = self._places.setdefault(address, asyncio.Semaphore(MOST_AT_WORK))
        self._waiting[address] += 1
        try:
            await places.acquire()
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address]
        place = ExitStack()
        place.callback(places.release)
        place.callback(asyncio.get_running_loop().call_later(_WORK_SECONDS, place.close).cancel)
        # Or requests that never wait would all be done in one turn of the loop, one by one.
        await asyncio.sleep(0)
        return place


def step_aside(scope: Scope) -> None:
    """For a request that is done, or about to wait: the address's next one may begin."""
    if place := scope["state"].get("place"):
        place.close()
