"""The token that a request carries, and the cookies that an answer sets.

Browsers give a cookie to every port of a host name. So a server that finds `COOKIE` taken by
another leaves it alone, and uses a name of its database's own.

A page renews the token in a second cookie, which counts once the first has run out. Were it to
renew the first, a slow page would undo a sign-in that was made while it loaded.
"""

from sqlalchemy import Connection, select
from starlette.requests import Request
from starlette.types import Scope

from app.db.tables import installation

COOKIE = "patience"
# The choice of somebody who is no player yet.
LANGUAGE_COOKIE = "patience_language"
_OWN_PREFIX = f"{COOKIE}-"
_RENEWED = "_renewed"
# The longest that browsers allow.
_LIFETIME_SECONDS = 400 * 24 * 3600


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def cookie_token(request: Request) -> str | None:
    return _token_under(request, _name(request.scope))


def token_of(request: Request) -> str | None:
    return bearer_token(request) or cookie_token(request)


async def find_own_cookie(request: Request) -> None:
    """Call it before the token is read."""
    if any(name.startswith(_OWN_PREFIX) for name in request.cookies):
        name = await _own_name(request)
        if _token_under(request, name):
            request.state.cookie_name = name


async def spare_foreign_cookie(request: Request) -> None:
    request.state.cookie_name = await _own_name(request)


def set_cookie(request: Request, token: str) -> None:
    """Goes out with whatever the answer is, a refusal too. An empty token clears the cookie."""
    request.state.cookie = token
    if _name(request.scope) + _RENEWED in request.cookies:
        request.state.renewed_cookie = ""


def renew_cookie(request: Request, token: str) -> None:
    request.state.renewed_cookie = token


def set_language_cookie(request: Request, code: str | None) -> None:
    if code or LANGUAGE_COOKIE in request.cookies:
        request.state.language_cookie = code or ""


def cookie_headers(scope: Scope) -> list[bytes]:
    state, own = scope["state"], _name(scope)
    wanted = (
        (own, state.get("cookie")),
        (own + _RENEWED, state.get("renewed_cookie")),
        (LANGUAGE_COOKIE, state.get("language_cookie")),
    )
    return [_header(scope, name, value) for name, value in wanted if value is not None]


def _header(scope: Scope, name: str, value: str) -> bytes:
    secure = "; Secure" if scope["scheme"] == "https" else ""
    age = _LIFETIME_SECONDS if value else 0
    return f"{name}={value}; Max-Age={age}; Path=/; HttpOnly; SameSite=Lax{secure}".encode()


def _token_under(request: Request, name: str) -> str | None:
    return request.cookies.get(name) or request.cookies.get(name + _RENEWED)


def _name(scope: Scope) -> str:
    return str(scope.get("state", {}).get("cookie_name", COOKIE))


async def _own_name(request: Request) -> str:
    state = request.app.state
    if not hasattr(state, "own_cookie"):
        state.own_cookie = _OWN_PREFIX + await state.services.database.read(_installation_id)
    return str(state.own_cookie)


def _installation_id(connection: Connection) -> str:
    return str(connection.scalars(select(installation.c.id)).one())
