"""Turns every failure into the API's error, or into an error page."""

from contextlib import suppress

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from app.errors import Refusal, TryLater, Unavailable
from app.formats.records import WhichGame
from app.messages import _
from app.play.presenting import present
from app.play.turns import Stale
from app.players.identity import SignedOutElsewhere
from app.rules.errors import RulesError
from app.rules.games import GAMES
from app.web.caller import Caller
from app.web.error_page import ErrorPage
from app.web.responses import json_response
from app.web.validation import describe_link, describe_request

_BY_STATUS = {
    400: ("bad_json", _("The body is not valid JSON in UTF-8.")),
    404: ("not_found", _("There is nothing at this address.")),
    405: ("wrong_method", _("This address does not take that method.")),
}
# What a stranger is told, and the player would not have been.
_FOR_STRANGERS = ("not_found", "not_signed_in", "not_your_game", "not_host", "not_a_racer")


def answer_refusals(app: FastAPI) -> None:
    for kind in (Refusal, RulesError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, answer_refusal)


async def answer_refusal(request: Request, error: Exception) -> Response:
    return refusal_response(request, await _true_cause(request, error))


async def _true_cause(request: Request, error: Exception) -> Exception:
    """Asked only after a refusal, so that a move needs no look-up of its own."""
    if isinstance(error, Refusal) and error.code in _FOR_STRANGERS:
        with suppress(Unavailable):
            caller = await Caller.of(request)
            if await caller.was_signed_out():
                return SignedOutElsewhere()
    return error


def _wants_json(request: Request) -> bool:
    return bool(request.scope["path"].startswith(("/api/", "/healthz")))


def refusal_response(request: Request, error: Exception) -> Response:
    headers: dict[str, str] = {}
    message: str
    if isinstance(error, Refusal):
        status, code, message = error.status, error.code, str(error)
    elif isinstance(error, RulesError):
        status, code, message = 422, error.code, str(error)
    elif isinstance(error, RequestValidationError) and not _wants_json(request):
        status, code, message = 422, "bad_request", describe_link(error.errors()[0])
    elif isinstance(error, RequestValidationError):
        status, (code, message) = 422, describe_request(error.errors()[0])
    else:
        assert isinstance(error, HTTPException)
        status, headers = error.status_code, dict(error.headers or {})
        code, message = _BY_STATUS.get(status, ("refused", error.detail))
    if isinstance(error, TryLater):
        headers["Retry-After"] = str(error.retry_after)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if not _wants_json(request):
        return ErrorPage(request, status, code, message, headers)
    body: dict[str, object] = {"error": {"code": code, "message": message}}
    if isinstance(error, Stale):
        body["game"] = present(error.game)
    if isinstance(error, WhichGame):
        games = error.fitting or GAMES.values()
        body["games"] = [{"id": game.id, "name": game.name} for game in games]
    return json_response(body, status, headers)
