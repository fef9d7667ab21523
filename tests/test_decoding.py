"""A file gives the text that was saved in it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.decoding import decode_text
from app.rules.errors import BadRecord
from tests.formats.writing import sample

BOARD = sample("columns-sorted.txt")
SYMBOLS = BOARD.translate(str.maketrans("CDHS", "♣♦♥♠"))
WESTERN = ["", "617", "# Zoë’s game\n" + BOARD, BOARD.replace(" ", "\xa0"), "7H–t3 • 2C—f"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding(encoding):
    others = [
        SYMBOLS,
        SYMBOLS[:35],
        "# 勝てますか\n" + BOARD,
        BOARD.replace("H", "\x1b[31mH\x1b[0m"),
    ]
    for text in WESTERN + others * (encoding != "cp1252"):
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["shift_jis", "cp1251", "cp866"])
def test_a_title_in_another_encoding_spoils_nothing_else(encoding):
    assert decode_text(f"# Моя ИГРА\n{BOARD}".encode(encoding)).partition("\n")[2] == BOARD


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), BOARD.encode("utf-16")[:-1]]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(BadRecord, match="not text, or is damaged"):
        decode_text(data)


@settings(derandomize=True, database=None, deadline=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"+/v8"]), st.binary())
def test_any_bytes_are_text_or_are_refused(mark, data):
    try:
        text = decode_text(mark + data)
    except BadRecord:
        return
    assert "\0" not in text
