"""Serves waiting requests in one transaction, which costs little more for thirty than for one."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from sqlalchemy import Connection

from app.db.database import Database, DatabaseUnavailable

Request = TypeVar("Request")
Result = TypeVar("Result")
_LARGEST_BATCH = 128
_MOST_WAITING = 4096


class Batcher(Generic[Request, Result]):
    """`operation` answers each request with its result, or with the error to raise for it alone."""

    def __init__(
        self,
        database: Database,
        operation: Callable[[Connection, Sequence[Request]], Sequence[Result | Exception]],
        writes: bool = True,
    ) -> None:
        self._transact = database.write if writes else database.read
        self._operation = operation
        self._waiting: list[tuple[Request, asyncio.Future[Result]]] = []
        self._running: asyncio.Task[None] | None = None

    async def submit(self, request: Request) -> Result:
        if len(self._waiting) >= _MOST_WAITING:
            raise DatabaseUnavailable("too much work is waiting")
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        while self._waiting:
            batch = self._waiting[:_LARGEST_BATCH]
            del self._waiting[:_LARGEST_BATCH]
            results = await self._serve([request for request, _ in batch])
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)

    async def _serve(self, requests: list[Request]) -> Sequence[Result | Exception]:
        try:
            return await self._transact(self._operation, requests)
        except Exception as error:
            if len(requests) == 1 or isinstance(error, DatabaseUnavailable):
                return [error] * len(requests)
        # One request met a fault; the others must not fail with it.
        return [(await self._serve([request]))[0] for request in requests]
