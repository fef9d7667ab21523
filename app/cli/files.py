"""Reading a file that a command is given."""

import click

from app.decoding import decode_text
from app.errors import CannotRun
from app.rules.record import MAX_RECORD_BYTES, check_length


def text_of(file: str) -> str:
    """`-` is standard input."""
    try:
        with click.open_file(file, "rb") as opened:
            # Just enough to tell that it is too long, however long it is.
            data = opened.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise CannotRun(f"Cannot read {file}: {error.strerror}.") from error
    check_length(data)
    return decode_text(data)
