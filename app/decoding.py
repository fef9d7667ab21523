"""Text from a file whose encoding nobody states."""

import math
import re

from charset_normalizer import from_bytes

from app.messages import _
from app.rules.errors import BadRecord

# Latin-1 has a character for every byte, so a title in any other encoding does no harm.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def decode_text(data: bytes) -> str:
    """
    >>> decode_text("7♥".encode("utf-16")), decode_text(b"caf\\xe9")
    ('7♥', 'café')
    """
    # The library ranks readings as prose, and cards with suit symbols are noise to it.
    readings = from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS)
    text = max(map(str, readings), key=_familiar_share).rstrip("\0")
    if "\0" in text:
        raise BadRecord(_("The file is not text, or is damaged. A record is a plain text file."))
    return text


def _familiar_share(text: str) -> float:
    return len(re.sub(r"[^ -~\n♠-♧]+", "", text)) / (len(text) or 1)
