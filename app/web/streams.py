"""Server-sent events: the present state at once, then each later one."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from pydantic_core import to_json
from sse_starlette import EventSourceResponse

from app.errors import Refusal, TryLater
from app.live.hub import Loader
from app.web.caller import Caller
from app.web.limits import MOST_STREAMS, MOST_STREAMS_AN_ADDRESS

T = TypeVar("T")
_STALLED_SECONDS = 30


class OpenStreams:
    def __init__(self) -> None:
        self.total = 0
        self._by_address: Counter[str] = Counter()

    def check_room(self, address: str, per_address: bool) -> None:
        crowded = per_address and self._by_address[address] >= MOST_STREAMS_AN_ADDRESS
        if crowded or self.total >= MOST_STREAMS:
            raise TryLater("too_many_streams", "Too many tables are open at once. Close some.", 10)

    def add(self, address: str, change: int) -> None:
        self.total += change
        self._by_address[address] += change
        if not self._by_address[address]:
            del self._by_address[address]


def event_stream(
    caller: Caller, topic: str, load: Loader[T], show: Callable[[T], Awaitable[object]]
) -> EventSourceResponse:
    """`load` reads for all who follow the topic; `show` makes this caller's view, or refuses."""
    streams: OpenStreams = caller.request.app.state.streams
    streams.check_room(caller.address, caller.limiter.enabled)

    async def events() -> AsyncIterator[bytes]:
        sent = b""
        streams.add(caller.address, 1)
        try:
            # A refusal ends the stream; the browser reconnects, and is told why.
            with suppress(Refusal), caller.services.hub.follow(topic, load) as values:
                async for value in values:
                    if (data := to_json(await show(value))) != sent:
                        yield b"data: %s\n%s\n" % (data, b"" if sent else b"retry: 1000\n")
                        sent = data
        finally:
            streams.add(caller.address, -1)

    return EventSourceResponse(events(), send_timeout=_STALLED_SECONDS, sep="\n")
