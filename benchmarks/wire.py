"""A bare HTTP/1.1 client for loopback, light enough that the server is what gets measured."""

import asyncio
import json
import re
import statistics
from collections.abc import AsyncIterator, Sequence
from typing import Any

from pydantic_core import from_json

_LENGTH = re.compile(rb"content-length: (\d+)")
_COOKIE = re.compile(rb"set-cookie: (patience=[^;]+)")


class Wire:
    """One connection, and one player's cookie."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, cookie: str):
        self._reader, self.writer, self.cookie = reader, writer, cookie

    @classmethod
    async def to(cls, port: int, cookie: str = "") -> "Wire":
        return cls(*await asyncio.open_connection("127.0.0.1", port), cookie)

    def send(self, method: str, path: str, body: object = None) -> None:
        text = "" if body is None else json.dumps(body)
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {self.cookie}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )

    async def fetch(self, method: str, path: str, body: object = None) -> bytes:
        """Any status but 2xx ends the benchmark, so a figure means that there were no errors."""
        self.send(method, path, body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        content = await self._reader.readexactly(int(length[1]) if length else 0)
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{method} {path}: {head[9:12]!r} {content[:200]!r}")
        if not self.cookie and (cookie := _COOKIE.search(head)):
            self.cookie = cookie[1].decode()
        return content

    async def call(self, method: str, path: str, body: object = None) -> Any:
        return from_json(await self.fetch(method, path, body))

    async def move(self, game: dict[str, Any], move: str) -> Any:
        body = {"move": move, "version": game["version"]}
        return await self.call("POST", f"/api/games/{game['id']}/moves", body)

    async def events(self, path: str) -> AsyncIterator[Any]:
        self.send("GET", path)
        async for line in self._reader:
            if line.startswith(b"data: "):
                yield from_json(line[6:])


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return 1000 * statistics.quantiles(seconds, n=100)[percent - 1]
