"""Why the rules turned something down. Every message is written for the player."""

from app.messages import Message, _


class RulesError(ValueError):
    code = "invalid"


class UnknownGame(RulesError):
    code = "unknown_game"


class UnknownOption(RulesError):
    code = "unknown_option"


class MalformedSeed(RulesError):
    code = "bad_seed"


class MalformedMove(RulesError):
    """The text is no move in any position."""

    code = "malformed_move"


class IllegalMove(RulesError):
    """The move is well formed, but not allowed in this position."""

    code = "illegal_move"


class GameTooLong(RulesError):
    code = "too_many_moves"


class BadRecord(RulesError):
    code = "bad_record"


def quoted(text: str, limit: int = 40) -> str:
    """Somebody's input, made short and printable enough for a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'


def line_named(number: int) -> Message:
    # Translators: A line of a text that was pasted or uploaded.
    return _("Line {number}", number=str(number))


def placed(place: str, cause: str) -> Message:
    """A refusal, after the place in a text that it is about."""
    # Translators: Such as "Line 3: There is nothing to undo."
    return _("{place}: {cause}", place=place, cause=cause)


def bad_line(number: int, cause: str) -> BadRecord:
    return BadRecord(placed(line_named(number), cause))
