"""The token that a request carries, and the cookie that an answer sets."""

from starlette.requests import Request
from starlette.types import Scope

COOKIE = "patience"
# The longest that browsers allow. Each visit to a page starts it anew.
_LIFETIME_SECONDS = 400 * 24 * 3600


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def token_of(request: Request) -> str | None:
    return bearer_token(request) or request.cookies.get(COOKIE)


def set_cookie(request: Request, token: str) -> None:
    """Goes out with whatever the answer is, a refusal too. An empty token clears the cookie."""
    request.state.cookie = token


def cookie_header(scope: Scope) -> bytes | None:
    token = scope["state"].get("cookie")
    if token is None:
        return None
    secure = "; Secure" if scope["scheme"] == "https" else ""
    age = _LIFETIME_SECONDS if token else 0
    return f"{COOKIE}={token}; Max-Age={age}; Path=/; HttpOnly; SameSite=Lax{secure}".encode()
