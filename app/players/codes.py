"""Secrets that we draw: tokens, and codes for people to type. Only their hashes are stored."""

import hashlib
import secrets
import unicodedata

# No 0, O, 1, I or L to mistake for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def in_groups(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))


def plain_code(typed: str) -> str:
    """The same whatever the case, spaces and dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


def code_hash(typed: str) -> str:
    return token_hash(plain_code(typed))
