"""What every answer passes last: security headers, the cookie, the log and the metrics."""

import logging
import time
from collections.abc import Callable

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.errors import Refusal
from app.messages import _
from app.web.cookies import cookie_headers
from app.web.error_handlers import refusal_response

Observer = Callable[[str, str, int, float], None]

# Firefox before 132 holds the cards' <use> of the sprite to default-src, so that cannot be 'none'.
POLICY = (
    "default-src 'self'; object-src 'none'; frame-src 'none'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
# These govern a page alone. A table has sixty scripts and styles, and each would carry them.
_PAGE_HEADERS = [
    (b"x-frame-options", b"DENY"),
    (b"permissions-policy", b"camera=(), microphone=(), geolocation=()"),
]
_PARTS_OF_PAGES = (b"text/javascript", b"text/css")
# All of the policy that bears on a script, should it be run as a worker or be framed.
_POLICY_OF_PARTS = {b"content-security-policy": b"default-src 'self'; frame-ancestors 'none'"}
# Browsers ignore these over plain HTTP, and complain of the second.
_HTTPS_HEADERS = [
    (b"strict-transport-security", b"max-age=31536000"),
    (b"cross-origin-opener-policy", b"same-origin"),
]
# Unless the route has given its own.
_DEFAULTS = {b"content-security-policy": POLICY.encode(), b"cache-control": b"no-store"}
# For a cache that has been told to ignore `no-store`.
_VARY = (b"vary", b"Accept-Language, Cookie, Patience-Language")

logger = logging.getLogger("app.requests")


class Fault(Refusal):
    status = 500


class ResponseHeaders:
    def __init__(self, app: ASGIApp, log_all: bool, observe: Observer | None) -> None:
        self._app, self._log_all, self._observe = app, log_all, observe

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, answered = time.perf_counter(), False
        scope.setdefault("state", {})
        if scope["method"] == "HEAD":
            # For uptime monitors. The server, which keeps the original scope, drops the body.
            scope = {**scope, "method": "GET"}

        async def send_dressed(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                message["headers"] = _dressed(scope, message["headers"])
                self._note(scope, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_dressed)
        except Exception:
            logger.exception("%s %s failed", scope["method"], _route_of(scope))
            if not answered:
                fault = Fault("server_error", _("Something went wrong here. Your games are safe."))
                await refusal_response(Request(scope), fault)(scope, receive, send_dressed)
        return None

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        if self._observe:
            self._observe(scope["method"], _route_of(scope), status, seconds)
        if self._log_all or status >= 500:
            # The route's pattern, never the address asked for: that may hold a seed.
            logger.info(
                "%s %s %d %.0f ms", scope["method"], _route_of(scope), status, seconds * 1e3
            )


def _route_of(scope: Scope) -> str:
    return getattr(scope.get("route"), "path", "(no route)")


def _dressed(scope: Scope, headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    given = dict(headers)
    is_part = given.get(b"content-type", b"").startswith(_PARTS_OF_PAGES)
    dressed = [*headers, *_HEADERS, *(() if is_part else _PAGE_HEADERS)]
    if scope["scheme"] == "https":
        dressed += _HTTPS_HEADERS
    defaults = _DEFAULTS | _POLICY_OF_PARTS if is_part else _DEFAULTS
    dressed += (header for header in defaults.items() if header[0] not in given)
    if scope["method"] == "GET" and b"cache-control" not in given:
        dressed.append(_VARY)
    dressed += ((b"set-cookie", cookie) for cookie in cookie_headers(scope))
    return dressed
