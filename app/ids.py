"""Unguessable names for games, races and challenges."""

import re
import secrets

from app.errors import NotFound

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_SHAPE = re.compile(r"[a-z0-9]{14}")


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(14))


def checked_id(text: str, thing: str) -> str:
    """Keeps stray text, such as a NUL that PostgreSQL would choke on, away from queries."""
    if not _SHAPE.fullmatch(text):
        raise NotFound(thing)
    return text
