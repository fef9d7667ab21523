"""Which of our languages somebody asks for."""

import re
from functools import lru_cache

from app.languages.language import codes

_RANGE = re.compile(r" *([a-z0-9_-]+) *(?:; *q *= *([01](?:\.\d*)?))? *", re.ASCII)
_LONGEST_HEADER = 200


def best_match(header: str | None) -> str | None:
    """For one tag, or for all of an `Accept-Language` header."""
    return _best_match(header[:_LONGEST_HEADER].lower(), codes()) if header else None


@lru_cache(maxsize=256)
def _best_match(header: str, offered: tuple[str, ...]) -> str | None:
    ranges = filter(None, map(_RANGE.fullmatch, header.split(",")))
    wanted = [(found[1].replace("_", "-"), float(found[2] or 1)) for found in ranges]
    for tag, weight in sorted(wanted, key=lambda wish: -wish[1]):
        kin = [code for code in offered if code.split("-")[0] == tag.split("-")[0]]
        if kin and weight:
            return next((code for code in kin if code.lower() == tag), kin[0])
    return None
