"""Server-sent events: the present state at once, then each later one."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import nullcontext, suppress
from typing import Annotated, TypeVar

from fastapi import Query
from pydantic_core import to_json
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.errors import Refusal, TryLater
from app.live.hub import Loader
from app.messages import _
from app.web.caller import Caller
from app.web.limits import MOST_STREAMS, MOST_STREAMS_AN_ADDRESS
from app.web.middleware.admission import Admission, step_aside
from app.web.translating import translated

T = TypeVar("T")
_STALLED_SECONDS = 30
_HEARTBEAT_SECONDS = 3
# Only on request, as a program may take each `data` for a state.
Heartbeat = Annotated[
    bool,
    Query(description=f"Adds an empty event named `heartbeat` every {_HEARTBEAT_SECONDS} seconds."),
]


class OpenStreams:
    def __init__(self) -> None:
        self.total = 0
        # One move may wake all the streams of an address.
        self.admission = Admission()
        self._by_address: Counter[str] = Counter()

    def check_room(self, address: str, per_address: bool) -> None:
        crowded = per_address and self._by_address[address] >= MOST_STREAMS_AN_ADDRESS
        if crowded or self.total >= MOST_STREAMS:
            raise TryLater(
                "too_many_streams", _("Too many tables are open at once. Close some."), 10
            )

    def add(self, address: str, change: int) -> None:
        self.total += change
        self._by_address[address] += change
        if not self._by_address[address]:
            del self._by_address[address]


def event_stream(
    caller: Caller,
    topic: str,
    load: Loader[T],
    show: Callable[[T], Awaitable[object]],
    heartbeat: bool,
) -> EventSourceResponse:
    """`load` reads for all who follow the topic; `show` makes this caller's view, or refuses."""
    streams: OpenStreams = caller.request.app.state.streams
    streams.check_room(caller.address, caller.limiter.enabled)
    step_aside(caller.request.scope)

    async def shown(value: T) -> bytes:
        is_limited = caller.limiter.enabled
        with await streams.admission.enter(caller.address) if is_limited else nullcontext():
            return to_json(translated(await show(value), caller.language))

    async def events() -> AsyncIterator[bytes]:
        sent = b""
        streams.add(caller.address, 1)
        try:
            # A refusal ends the stream; the browser reconnects, and is told why.
            with suppress(Refusal), caller.services.hub.follow(topic, load) as values:
                async for value in values:
                    await caller.check_let_in()
                    if (data := await shown(value)) != sent:
                        yield b"data: %s\n%s\n" % (data, b"" if sent else b"retry: 1000\n")
                        sent = data
        finally:
            streams.add(caller.address, -1)

    return EventSourceResponse(
        events(),
        ping=_HEARTBEAT_SECONDS if heartbeat else None,
        ping_message_factory=_heartbeat if heartbeat else None,
        send_timeout=_STALLED_SECONDS,
        sep="\n",
    )


def _heartbeat() -> ServerSentEvent:
    """The usual ping is a comment, which scripts cannot see."""
    return ServerSentEvent("", event="heartbeat", sep="\n")
