"""JSON answers that skip validation, for data that the server has just built itself."""

from collections.abc import Mapping

import orjson
from pydantic_core import to_jsonable_python
from starlette.responses import Response

from app.play.presenting import present
from app.play.state import StoredGame


def json_bytes(value: object) -> bytes:
    """pydantic's own writer takes ten times as long over cards, which are a subclass of `str`."""
    return orjson.dumps(value, default=_plain, option=orjson.OPT_NON_STR_KEYS)


def _plain(value: object) -> object:
    return tuple(value) if isinstance(value, tuple) else to_jsonable_python(value)


def json_response(
    body: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(json_bytes(body), status, headers, "application/json")


def game_response(game: StoredGame, created: bool = False) -> Response:
    return json_response(present(game), 201 if created else 200)


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"'}
