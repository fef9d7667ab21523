"""Whom work is done for. Addresses take turns at it, and so do the players behind each."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

P = ParamSpec("P")
T = TypeVar("T")


class Asker(NamedTuple):
    """A player, or else all who come from an address without being one."""

    address: str
    player: int | None = None


# For the server's own chores.
SERVER = Asker("")


class ChargedRead(Protocol):
    def __call__(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[T]:
        """Run a long read in some asker's turn, and charge them its time."""


class Turns:
    """A fair lock: however much one asks for, others wait for only one piece of it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, asker: Asker) -> AsyncIterator[None]:
        async with self._lock(asker), self._lock(asker.address), self._lock(None):
            yield

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
