"""JSON answers that skip validation, for data that the server has just built itself."""

from collections.abc import Mapping

import orjson
from pydantic_core import to_jsonable_python
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from app.play.presenting import present
from app.play.state import StoredGame
from app.web.language import api_language
from app.web.translating import translated


def json_bytes(value: object) -> bytes:
    """pydantic's own writer takes ten times as long over cards, which are a subclass of `str`."""
    return orjson.dumps(value, default=_plain, option=orjson.OPT_NON_STR_KEYS)


def _plain(value: object) -> object:
    return tuple(value) if isinstance(value, tuple) else to_jsonable_python(value)


class _JsonResponse(Response):
    """Is written as it is sent, when the request's language is at hand."""

    media_type = "application/json"

    def __init__(self, data: object, status: int, headers: Mapping[str, str] | None) -> None:
        self._data, self._given_headers = data, headers
        self.status_code, self.background = status, None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.body = json_bytes(translated(self._data, api_language(scope)))
        self.init_headers(self._given_headers)
        await super().__call__(scope, receive, send)


def json_response(
    body: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return _JsonResponse(body, status, headers)


def game_response(game: StoredGame, created: bool = False) -> Response:
    return json_response(present(game), 201 if created else 200)


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"'}
