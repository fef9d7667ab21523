"""What every request passes first: its rate, its origin and its size."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.errors import Forbidden, Refusal, TooLarge
from app.rules.record import MAX_RECORD_BYTES
from app.web.limits import LONGEST_HOST, MAX_BODY_BYTES, MAX_JSON_DEPTH, Limiter, Rate, address_of
from app.web.proxies import ProxyWatch
from app.web.refusals import refusal_response

_READS = ("GET", "HEAD", "OPTIONS")
_FILES = ("/static/", "/favicon.ico", "/offline/files/", "/service-worker.js")
_RECORDS = "/api/records"
_WHOLE_GAMES = (_RECORDS, "/api/offline/games")
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class Guard:
    def __init__(self, app: ASGIApp, limiter: Limiter, public_url: str | None) -> None:
        self._app, self._limiter = app, limiter
        self._proxies = ProxyWatch()
        self._public_host = urlsplit(public_url).netloc if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            # A first visit asks for dozens of files, which cost next to nothing to serve.
            is_file = scope["method"] in _READS and scope["path"].startswith(_FILES)
            self._limiter.spend(Rate.FILES if is_file else Rate.REQUESTS, address_of(scope))
            request = Request(scope, receive)
            self._proxies.look_at(request)
            if len(request.headers.get("host", "")) > LONGEST_HOST:
                raise Refusal("bad_host", f"A host name is at most {LONGEST_HOST} characters long.")
            if scope["method"] not in _READS:
                self._check_origin(request.headers)
                body = scope["state"]["body"] = await _checked_body(request)
                receive = _replaying(body, receive)
                _declare_json(scope)
        except Refusal as refusal:
            return await refusal_response(Request(scope), refusal)(scope, receive, send)
        except ClientDisconnect:
            return None
        return await self._app(scope, receive, send)

    def _check_origin(self, headers: Headers) -> None:
        """Browsers say where a write comes from; over plain HTTP, by Origin alone."""
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        if site is not None:
            allowed = site in ("same-origin", "none")
        else:
            ours = (headers.get("host"), self._public_host)
            allowed = origin is None or origin.partition("://")[2] in ours
        if not allowed:
            raise Forbidden("cross_origin", "A page of another site cannot make changes here.")


async def _checked_body(request: Request) -> bytes:
    path = request.scope["path"]
    is_record = path in _WHOLE_GAMES
    limit = MAX_RECORD_BYTES if is_record else MAX_BODY_BYTES
    declared = request.headers.get("content-length", "")
    if declared.isdigit() and (len(declared) > 12 or int(declared) > limit):
        raise _too_large(is_record, limit)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _too_large(is_record, limit)
    if path != _RECORDS and body.count(b"[") + body.count(b"{") > MAX_JSON_DEPTH:
        _check_depth(body)
    return body


def _too_large(is_record: bool, limit: int) -> TooLarge:
    what = "A record" if is_record else "A request"
    return TooLarge("too_large", f"{what} is at most {limit // 1024} KB long.")


def _check_depth(body: bytes) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.findall(body):
        depth += (token in (b"[", b"{")) - (token in (b"]", b"}"))
        if depth > MAX_JSON_DEPTH:
            raise Refusal("too_deep", f"JSON may be nested at most {MAX_JSON_DEPTH} deep.")


def _declare_json(scope: Scope) -> None:
    """`curl -d` calls its JSON a form. Origins are checked, so the type need not guard anything."""
    others = [header for header in scope["headers"] if header[0] != b"content-type"]
    kind = b"text/plain" if scope["path"] == _RECORDS else b"application/json"
    scope["headers"] = [*others, (b"content-type", kind)]


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return waiting.pop() if waiting else await receive()

    return receive_again
