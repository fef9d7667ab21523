"""Unguessable names for games, races and challenges."""

import hashlib
import re
import secrets

from app.errors import NotFound, Thing

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_SHAPE = re.compile(r"[a-z0-9]{14}")


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(14))


def derived_id(text: str) -> str:
    """Always the same for one text. Nobody can find a text for an id of their choice."""
    digest = hashlib.sha256(text.encode()).digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:14])


def checked_id(text: str, thing: Thing) -> str:
    """Keeps stray text, such as a NUL that PostgreSQL would choke on, away from queries."""
    if not _SHAPE.fullmatch(text):
        raise NotFound(thing)
    return text
