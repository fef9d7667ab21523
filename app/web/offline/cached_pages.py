"""The pages that a browser keeps, to show when it cannot reach the server.

They are the server's own, as a stranger gets them: none holds anything of a player's.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial

from fastapi import FastAPI, Request, Response

from app.languages.language import Language
from app.messages import _
from app.offline.games import sample_game
from app.players.preferences import Preferences
from app.rules.games import GAMES, every_variant
from app.web.caller import Caller
from app.web.offline.files import engine
from app.web.offline.shell import factor
from app.web.pages.lobby import lobby
from app.web.pages.page import page
from app.web.pages.rules import rules_index, rules_of_game
from app.web.pages.table import table_context

Route = Callable[[Caller], Awaitable[Response]]


async def copies_of_pages(app: FastAPI, spoken: Language) -> dict[str, str]:
    """By the paths under which the service worker looks for them."""
    tables = await asyncio.to_thread(factor, await _render(app, spoken, _tables()))
    # With a query, so that no page's path is the same.
    packed = {"/offline/games?all": json.dumps(tables, ensure_ascii=False, separators=(",", ":"))}
    return await _render(app, spoken, _routes()) | packed


async def _render(
    app: FastAPI, spoken: Language, routes: Iterator[tuple[str, Route]]
) -> dict[str, str]:
    pages = {}
    headers = [(b"patience-language", spoken.code.encode())]
    for path, route in routes:
        scope = {"type": "http", "app": app, "path": path, "headers": headers, "query_string": b""}
        answer = await route(Caller(Request(scope | {"offline_engine": engine(spoken).url})))
        pages[path] = bytes(answer.body).decode()
        # Moves must not wait for them all.
        await asyncio.sleep(0)
    return pages


async def _page(template: str, context: Mapping[str, object], caller: Caller) -> Response:
    return await page(caller, template, **context)


def _routes() -> Iterator[tuple[str, Route]]:
    yield "/", lobby
    yield "/rules", rules_index
    for kind in GAMES:
        yield f"/rules/{kind}", partial(rules_of_game, game=kind)
    yield "/account", partial(page, template="offline/settings.html")
    yield "/offline", partial(page, template="offline/page.html", megabytes=None)
    yield "/offline/missing", partial(page, template="offline/missing.html")
    dealing = {"rules": {"name": _("Offline game")}, "deal": {"winnable": False, "level": None}}
    yield "/offline/play", partial(_page, "offline/dealing.html", dealing)


def _tables() -> Iterator[tuple[str, Route]]:
    for game in map(sample_game, every_variant()):
        context = table_context(game, Preferences(), now=0)
        variant = ",".join([game.game, *game.options.split()])
        yield variant, partial(_page, "offline/table.html", context)
