"""JSON answers that skip validation, for data that the server has just built itself."""

from collections.abc import Mapping

from pydantic_core import to_json
from starlette.responses import Response

from app.play.presenting import present
from app.play.stored import StoredGame


def json_response(
    body: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(to_json(body), status, headers, "application/json")


def game_response(game: StoredGame, created: bool = False) -> Response:
    return json_response(present(game), 201 if created else 200)


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"'}
