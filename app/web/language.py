"""The language in which a request is answered."""

from urllib.parse import parse_qs

from starlette.requests import Request
from starlette.types import Scope

from app.languages.language import SOURCE, Language, codes, language
from app.languages.matching import best_match
from app.messages import ENGLISH, Translator
from app.players.identity import Player
from app.web.cookies import LANGUAGE_COOKIE


def named_language(scope: Scope) -> Language | None:
    """By `?lang=`, which is also for streams, since a browser sends no header with those."""
    tag = None
    if b"lang=" in scope["query_string"]:
        tag = parse_qs(scope["query_string"].decode("latin-1")).get("lang", [None])[0]
    code = best_match(tag) or best_match(_header(scope, b"patience-language"))
    return language(code) if code else None


def api_language(scope: Scope) -> Translator:
    """Plain English, with cards in words, for a program that names no language."""
    return named_language(scope) or ENGLISH


def chosen_code(request: Request, player: Player | None) -> str | None:
    """A language may have been taken away since it was chosen."""
    code = (player and player.preferences.language) or request.cookies.get(LANGUAGE_COOKIE)
    return code if code in codes() else None


def preferred_language(request: Request, player: Player | None) -> Language:
    code = chosen_code(request, player) or best_match(_header(request.scope, b"accept-language"))
    return language(code or SOURCE)


def page_language(request: Request, player: Player | None) -> Language:
    return named_language(request.scope) or preferred_language(request, player)


def _header(scope: Scope, name: bytes) -> str | None:
    for key, value in scope["headers"]:
        if key == name:
            return str(value.decode("latin-1"))
    return None
