"""Text from a file whose encoding nobody states."""

import codecs

from app.rules.errors import BadRecord

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes) -> str:
    """
    >>> decode_text("7♥".encode("utf-16")), decode_text(b"caf\\xe9")
    ('7♥', 'café')
    """
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        if encoding:
            raise BadRecord(f"The file is not valid {encoding.upper()} text.") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text.rstrip("\0"):
        raise BadRecord("The file is not text. A record is a plain text file.")
    return text.rstrip("\0")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in most even or most odd places.
    head = data[:200]
    if head[1::2].count(0) > len(head) / 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) / 4:
        return "utf-16-be"
    return None
