"""The token that a request carries, and the cookies that an answer sets.

Browsers give a cookie to every port of a host name. So a server that finds `COOKIE` taken by
another leaves it alone, and uses a name of its database's own.
"""

from sqlalchemy import Connection, select
from starlette.requests import Request
from starlette.types import Scope

from app.db.tables import installation

COOKIE = "patience"
# The choice of somebody who is no player yet.
LANGUAGE_COOKIE = "patience_language"
_OWN_PREFIX = f"{COOKIE}-"
# The longest that browsers allow. Each visit to a page starts it anew.
_LIFETIME_SECONDS = 400 * 24 * 3600


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def cookie_token(request: Request) -> str | None:
    return request.cookies.get(_name(request.scope))


def token_of(request: Request) -> str | None:
    return bearer_token(request) or cookie_token(request)


async def find_own_cookie(request: Request) -> None:
    """Call it before the token is read."""
    if any(name.startswith(_OWN_PREFIX) for name in request.cookies):
        name = await _own_name(request)
        if name in request.cookies:
            request.state.cookie_name = name


async def spare_foreign_cookie(request: Request) -> None:
    request.state.cookie_name = await _own_name(request)


def set_cookie(request: Request, token: str) -> None:
    """Goes out with whatever the answer is, a refusal too. An empty token clears the cookie."""
    request.state.cookie = token


def set_language_cookie(request: Request, code: str | None) -> None:
    if code or LANGUAGE_COOKIE in request.cookies:
        request.state.language_cookie = code or ""


def cookie_headers(scope: Scope) -> list[bytes]:
    state = scope["state"]
    wanted = ((_name(scope), state.get("cookie")), (LANGUAGE_COOKIE, state.get("language_cookie")))
    return [_header(scope, name, value) for name, value in wanted if value is not None]


def _header(scope: Scope, name: str, value: str) -> bytes:
    secure = "; Secure" if scope["scheme"] == "https" else ""
    age = _LIFETIME_SECONDS if value else 0
    return f"{name}={value}; Max-Age={age}; Path=/; HttpOnly; SameSite=Lax{secure}".encode()


def _name(scope: Scope) -> str:
    return str(scope.get("state", {}).get("cookie_name", COOKIE))


async def _own_name(request: Request) -> str:
    state = request.app.state
    if not hasattr(state, "own_cookie"):
        state.own_cookie = _OWN_PREFIX + await state.services.database.read(_installation_id)
    return str(state.own_cookie)


def _installation_id(connection: Connection) -> str:
    return str(connection.scalars(select(installation.c.id)).one())
