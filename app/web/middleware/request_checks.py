"""What every request passes first: its rate, its origin, its size and its turn."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.errors import Forbidden, Refusal, TooLarge
from app.messages import _
from app.rules.record import MAX_RECORD_BYTES
from app.web.error_handlers import refusal_response
from app.web.limits import (
    LONGEST_HOST,
    MAX_BODY_BYTES,
    MAX_JSON_DEPTH,
    MAX_JSON_FIELDS,
    Limiter,
    Rate,
    address_of,
)
from app.web.middleware.admission import Admission, step_aside
from app.web.middleware.proxies import ProxyWatch

_READS = ("GET", "HEAD", "OPTIONS")
_FILES = ("/static/", "/favicon.ico", "/offline/files/", "/service-worker.js")
_RECORDS = "/api/records"
_WHOLE_GAMES = (_RECORDS, "/api/offline/games")
_MOVE = re.compile(r"/api(/offline)?/games/\w+/moves")
_ALL_BUT_PUNCTUATION = bytes(set(range(256)) - set(b"[]{}:"))
_PLAIN_TEXT = _ALL_BUT_PUNCTUATION.replace(b'"', b"")
_AS_LISTS = bytes.maketrans(b"{}", b"[]")


class RequestChecks:
    def __init__(self, app: ASGIApp, limiter: Limiter, public_url: str | None) -> None:
        self._app, self._limiter = app, limiter
        self._proxies = ProxyWatch()
        self._admission = Admission()
        self._public_host = urlsplit(public_url).netloc if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            answer, receive = self._app, await self._let_in(scope, receive)
        except Refusal as refusal:
            answer = refusal_response(Request(scope), refusal)
        except ClientDisconnect:
            return None
        try:
            return await answer(scope, receive, send)
        finally:
            step_aside(scope)

    async def _let_in(self, scope: Scope, receive: Receive) -> Receive:
        """Gives the way to receive the body, which is read here."""
        address, path, is_read = address_of(scope), scope["path"], scope["method"] in _READS
        # A first visit asks for dozens of files, which cost next to nothing to serve.
        is_file = is_read and path.startswith(_FILES)
        self._limiter.spend(Rate.FILES if is_file else Rate.REQUESTS, address)
        request, body = Request(scope, receive), b""
        self._proxies.look_at(request)
        if len(request.headers.get("host", "")) > LONGEST_HOST:
            raise Refusal(
                "bad_host", _("A host name is at most {most} characters long.", most=LONGEST_HOST)
            )
        if not is_read:
            self._check_origin(request.headers)
            body = scope["state"]["body"] = await _whole_body(request)
            if len(body) > MAX_BODY_BYTES:
                self._limiter.spend(Rate.REQUESTS, address, len(body) // MAX_BODY_BYTES)
            receive = _replaying(body, receive)
            _declare_json(scope)
        # Moves are made many at a time, and a class's must not wait for its pages.
        if self._limiter.enabled and (is_read or not _MOVE.fullmatch(path)):
            scope["state"]["place"] = await self._admission.enter(address)
        if path != _RECORDS and len(body.translate(None, _ALL_BUT_PUNCTUATION)) > MAX_JSON_DEPTH:
            _check_shape(body)
        return receive

    def _check_origin(self, headers: Headers) -> None:
        """Browsers say where a write comes from; over plain HTTP, by Origin alone."""
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        if site is not None:
            allowed = site in ("same-origin", "none")
        else:
            ours = (headers.get("host"), self._public_host)
            allowed = origin is None or origin.partition("://")[2] in ours
        if not allowed:
            raise Forbidden("cross_origin", _("A page of another site cannot make changes here."))


async def _whole_body(request: Request) -> bytes:
    is_record = request.scope["path"] in _WHOLE_GAMES
    limit = MAX_RECORD_BYTES if is_record else MAX_BODY_BYTES
    declared = request.headers.get("content-length", "")
    if declared.isdigit() and (len(declared) > 12 or int(declared) > limit):
        raise _too_large(is_record, limit)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _too_large(is_record, limit)
    return body


def _too_large(is_record: bool, limit: int) -> TooLarge:
    size = limit // 1024
    if is_record:
        return TooLarge("too_large", _("A record is at most {size} KB long.", size=size))
    return TooLarge("too_large", _("A request is at most {size} KB long.", size=size))


def _check_shape(body: bytes) -> None:
    """Before it is parsed: each stray field would cost the event loop an error of its own."""
    marks = _punctuation_outside_strings(body)
    brackets = marks.replace(b":", b"")
    for _depth in range(MAX_JSON_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or brackets.count(b"[") > MAX_JSON_DEPTH:
        raise Refusal("too_deep", _("JSON may be nested at most {most} deep.", most=MAX_JSON_DEPTH))
    if marks.count(b":") > MAX_JSON_FIELDS:
        raise Refusal(
            "too_many_fields", _("JSON may have at most {most} fields.", most=MAX_JSON_FIELDS)
        )


def _punctuation_outside_strings(body: bytes) -> bytes:
    """With no step for each string, of which a body may have a hundred thousand."""
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_AS_LISTS, _PLAIN_TEXT).replace(b'""', b"")
    return b"".join(marks.split(b'"')[::2])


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
