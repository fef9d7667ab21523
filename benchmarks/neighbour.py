"""The classroom's neighbour: one guest, who repeats a costly route as fast as the limits allow."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import httpx

from app import clock
from app.rules.history import MAX_VERSION
from benchmarks.browser import Refused

ROUTES = (
    *("nothing", "short_uploads", "long_uploads", "imports", "restarts", "replays", "exports"),
    *("hints", "verdicts", "reviews", "hard_deals", "quick_races", "passwords"),
    *("lobby", "qr_codes", "stray_fields", "streams"),
)
_AT_ONCE, _MOST_ROUNDS, _LONGEST_SECONDS = 12, 2000, 120
_PAUSE_WHEN_REFUSED = 0.1
_STREAMS = 100
# Of FreeCell's deal 1, as many as leave room to resign.
_LONG_LINE = ["6S-c1", "6S-c2"] * (MAX_VERSION // 2 - 1)
_STRAY_FIELDS = json.dumps({f"k{number}": 0 for number in range(35_000)})


class Neighbour:
    """Each of `ROUTES` is a method that makes one round."""

    def __init__(self, url: str, number: int) -> None:
        # An address with all of its rates unspent, as the server's local proxy would name it.
        headers = {"X-Forwarded-For": f"192.0.2.{number}"}
        limits = httpx.Limits(max_connections=None)
        self._client = httpx.AsyncClient(
            base_url=url, headers=headers, limits=limits, timeout=_LONGEST_SECONDS, verify=False
        )
        self.served = self.refused = 0
        self._key = self._long_game = self._race = self._short_game = ""
        self._version = 0

    @asynccontextmanager
    async def repeating(self, route: str) -> AsyncIterator[None]:
        """At the end the neighbour hangs up, whatever is unanswered."""
        async with self._client, asyncio.TaskGroup() as group:
            await self._prepare(route)
            self.served = 0
            work = [self._repeat(getattr(self, route)) for _ in range(_AT_ONCE)]
            work += [self._follow() for _ in range(_STREAMS) if route == "streams"]
            tasks = [group.create_task(each) for each in work]
            yield
            for task in tasks:
                task.cancel()

    async def nothing(self) -> None:
        await asyncio.sleep(1)

    async def short_uploads(self) -> None:
        await self._upload(_branch(7)[:12])

    async def long_uploads(self) -> None:
        await self._upload(_LONG_LINE, nonce=secrets.token_hex(16))

    async def imports(self) -> None:
        moves = " ".join(_LONG_LINE[: -1 - secrets.randbelow(1000)])
        await self._ask("POST", "/api/records", content=f"Game: freecell\nSeed: 1\n\n{moves}")

    async def restarts(self) -> None:
        await self._post(f"{self._long_game}/restart", version=len(_LONG_LINE))

    async def replays(self) -> None:
        for part in ("frames", "record", "notation", f"replay?version={len(_LONG_LINE)}"):
            await self._ask("GET", f"{self._long_game}/{part}")

    async def exports(self) -> None:
        await self._ask("GET", "/api/account/export")

    async def hints(self) -> None:
        await self._post(f"{self._long_game}/hint")

    async def verdicts(self) -> None:
        await self._post(f"{self._long_game}/verdict")

    async def reviews(self) -> None:
        """Of shared games, asked for without a cookie, and never waited for."""
        line = [*_LONG_LINE[:200], "resign"]
        game = await self._upload(line, nonce=secrets.token_hex(16))
        await self._ask("PATCH", game, json={"shared": True})
        await self._ask("GET", f"{game}/review", headers={"Cookie": ""})

    async def hard_deals(self) -> None:
        await self._post("/api/games", game="klondike", level="hard")

    async def quick_races(self) -> None:
        race = await self._post("/api/races/quick", game="yukon")
        await self._post(f"/api/races/{race['id']}/leave")

    async def passwords(self) -> None:
        await self._post("/api/recoveries", name="Nobody", code="wrong", password="long enough")

    async def lobby(self) -> None:
        await self._ask("GET", "/")

    async def qr_codes(self) -> None:
        """A room shows a code of its address, which is made anew for each host name."""
        host = ".".join([secrets.token_hex(30)] * 4)
        await self._ask("GET", self._race, headers={"Host": host})

    async def stray_fields(self) -> None:
        await self._ask("POST", "/api/offline/games", content=_STRAY_FIELDS)

    async def streams(self) -> None:
        """Moves in a game that many streams follow."""
        version, self._version = self._version, (self._version + 1) % len(_LONG_LINE)
        await self._post(f"{self._short_game}/moves", move=_LONG_LINE[version], version=version)

    async def _prepare(self, route: str) -> None:
        self._key = (await self._post("/api/offline", join=True))["player"]["keys"][0]
        self._race = f"/races/{(await self._post('/api/races', game='golf'))['id']}"
        self._short_game = await self._upload([], nonce=secrets.token_hex(16))
        if route in ("restarts", "replays", "exports", "hints", "verdicts"):
            self._long_game = await self._upload(_LONG_LINE)
        for place in range(8 if route == "short_uploads" else 0):
            await self._upload(_branch(place))

    async def _repeat(self, make_round: Callable[[], Awaitable[None]]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_SECONDS):
                for _ in range(_MOST_ROUNDS):
                    try:
                        await make_round()
                    except Refused:
                        self.refused += 1
                        await asyncio.sleep(_PAUSE_WHEN_REFUSED)

    async def _follow(self) -> None:
        async with self._client.stream("GET", f"{self._short_game}/events") as stream:
            async for _ in stream.aiter_raw():
                pass

    async def _upload(self, moves: list[str], nonce: str = "a" * 32) -> str:
        """Gives the stored game's path."""
        now = clock.now()
        answer = await self._post(
            "/api/offline/games",
            owner=self._key,
            nonce=nonce,
            sent_at=now,
            autoplay="off",
            game="freecell",
            seed="1",
            rules_version=1,
            log=["", *moves],
            times=[now] * (len(moves) + 1),
        )
        return f"/api/games/{answer['game']['id']}"

    async def _post(self, path: str, **fields: object) -> Any:
        return (await self._ask("POST", path, json=fields or None)).json()

    async def _ask(self, method: str, path: str, **details: Any) -> httpx.Response:
        answer = await self._client.request(method, path, **details)
        if answer.status_code in (404, 500):
            answer.raise_for_status()
        if not answer.is_success:
            raise Refused(answer.text)
        self.served += 1
        return answer


def _branch(place: int) -> list[str]:
    """A long line that follows the earlier branches up to its `place`, and then parts from them."""
    line = ["6S-c3", "6S-c4"] * (place // 2 + 1)
    return [*line[:place], *_LONG_LINE[place:]]
