"""A simulated browser, with its own cookies, cache and connections."""

import asyncio
import re
from typing import Any
from urllib.parse import urljoin

import httpx

_FILES = re.compile(r'"(/static/[^"#]+)')
_IMPORTS = re.compile(r'^(?:import|\}).* "(\.[^"]+)";$', re.MULTILINE)
# A browser's connections to one server.
_CONNECTIONS = httpx.Limits(max_connections=6)


class Refused(Exception):
    pass


class Browser:
    def __init__(self, url: str) -> None:
        self._client = httpx.AsyncClient(
            base_url=url, timeout=300, limits=_CONNECTIONS, verify=False, follow_redirects=True
        )
        self._cached: set[str] = set()

    async def ask(self, method: str, path: str, expect: int = 0, **body: Any) -> httpx.Response:
        answer = await self._client.request(method, path, **body)
        if not (answer.status_code == expect if expect else answer.is_success):
            is_json = "json" in answer.headers["content-type"]
            raise Refused(f"{answer.status_code} {answer.json()['error'] if is_json else path}")
        return answer

    async def get(self, path: str) -> Any:
        return (await self.ask("GET", f"/api{path}")).json()

    async def post(self, path: str, expect: int = 0, **fields: object) -> Any:
        return (await self.ask("POST", f"/api{path}", expect, json=fields or None)).json()

    async def move(self, game: Any, move: str) -> Any:
        return await self.post(f"/games/{game['id']}/moves", move=move, version=game["version"])

    async def open(self, path: str) -> None:
        """A page or a module, with all the files that it needs and that are not cached."""
        text = (await self.ask("GET", path)).text
        needed = {urljoin(path, file) for file in _FILES.findall(text) + _IMPORTS.findall(text)}
        needed -= self._cached
        self._cached |= needed
        await asyncio.gather(*map(self.open, needed))
