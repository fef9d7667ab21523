"""Reading a file that a command is given."""

import click

from app.decoding import decode_text
from app.errors import CannotRun
from app.formats.records import WhichGame, read_any_record
from app.rules.record import MAX_RECORD_BYTES, Record, check_length


def record_in(file: str) -> Record:
    """Says which game it assumed, where the file leaves that open."""
    text = text_of(file)
    try:
        return read_any_record(text)
    except WhichGame as doubt:
        if not doubt.fitting:
            raise
        game, *others = doubt.fitting
    click.echo(
        f"patience: Assumed {game.name}, but the board also fits "
        f"{' and '.join(other.name for other in others)}. "
        f'To choose, put a line such as "Game: {others[0].id}" above it.',
        err=True,
    )
    return read_any_record(text, game.id)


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
