"""A game as text: writing one, and playing one through."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from textwrap import wrap
from typing import NamedTuple

from app.messages import _
from app.rules import RULES_VERSION
from app.rules.errors import (
    BadRecord,
    IllegalMove,
    MalformedMove,
    RulesError,
    bad_line,
    line_named,
    placed,
    quoted,
)
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.history import MAX_MOVES, Entry, History
from app.rules.moves import Command, parse_action
from app.rules.options import format_options, parse_options
from app.rules.record_text import (
    SEPARATORS,
    Line,
    Sections,
    foreign_lines,
    move_words,
    split_record,
    telling_lines,
    typed_lines,
    words_of,
)
from app.rules.seeds import parse_seed

MAX_RECORD_BYTES = 512 * 1024
# More than the longest auto-finish: a whole pass through the stock for each of its cards.
_MAX_AUTOMATIC = 2000


class BadMove(BadRecord):
    def __init__(self, line: int, count: int, word: str, cause: str) -> None:
        place = _(
            "Line {line}, move {number} ({move})",
            line=str(line),
            number=str(count),
            move=quoted(word)[1:-1],
        )
        super().__init__(placed(place, cause))
        self.count = count


class Record(NamedTuple):
    seed: str
    # The entry of each version, the deal's first.
    log: list[Entry]
    history: History


def write_record(game: Game, seed: str, log: Sequence[Entry]) -> str:
    lines = [f"Game: {game.id}"]
    if game.named_options:
        lines.append(f"Options: {format_options(game.named_options)}")
    lines += [f"Seed: {seed}", f"Rules: {RULES_VERSION}", ""]
    moves = " ".join(word for entry in log for word in entry.words())
    return "\n".join(lines + wrap(moves, 80, break_on_hyphens=False)) + "\n"


def read_record(text: str) -> Record:
    """Check a record whole, by playing it. Raises BadRecord, naming the line and the move.

    This takes our own seeds and moves. `app.formats.records` also takes other programs'.

    >>> read_record("Game: klondike\\nSeed: 617\\n\\n1. draw 2. undo").history.undos
    1
    """
    sections = split_record(telling_lines(record_lines(text)))
    game, line = game_of(sections.headers), required(sections.headers, "seed")
    with blame(line_named(line.number)):
        seed = parse_seed(line.text, game.table.pack)
    return play_record(game, seed, sections)


def record_lines(text: str) -> list[str]:
    check_length(text)
    return typed_lines(text)


def check_length(data: Sized) -> None:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(_("A record is at most {size} KB long.", size=MAX_RECORD_BYTES // 1024))


def required(headers: Mapping[str, Line], name: str) -> Line:
    if name not in headers:
        example = {"game": "Game: klondike", "seed": "Seed: 617"}[name]
        raise BadRecord(
            _(
                'The record has no {heading} line, such as "{example}".',
                heading=name.title(),
                example=example,
            )
        )
    return headers[name]


def game_of(headers: Mapping[str, Line]) -> Game:
    named = required(headers, "game")
    if "rules" in headers and headers["rules"].text not in ("", str(RULES_VERSION)):
        line, version = headers["rules"]
        raise bad_line(
            line,
            _(
                "Rules version {text} is unknown. This release plays version {version}.",
                text=quoted(version),
                version=RULES_VERSION,
            ),
        )
    with blame(line_named(named.number)):
        game = game_for(named.text)
    if "options" in headers:
        with blame(line_named(headers["options"].number)):
            tight = "=".join(part.strip() for part in headers["options"].text.split("="))
            game = game_for(game.id, parse_options(filter(None, SEPARATORS.split(tight))))
    return game


def play_record(game: Game, seed: str, sections: Sections) -> Record:
    """Play moves that are in our own notation."""
    record = Record(seed, [Entry(None)], History.deal(game, seed))
    for count, (line, word) in enumerate(move_words(sections.body), start=1):
        try:
            _play(record, word)
        except RulesError as error:
            raise BadMove(line, count, word, str(error)) from error
    for line, word in words_of(foreign_lines(sections)):
        raise bad_line(
            line,
            # Translators: Leave the three moves as they are written.
            _(
                "{text} may be a move in another notation. "
                "Moves here look like 7H-t3, 7H-f or draw.",
                text=quoted(word),
            ),
        )
    return record


@contextmanager
def blame(place: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise BadRecord(placed(place, str(error))) from error


def _play(record: Record, word: str) -> None:
    action = parse_action(word.removesuffix("*"))
    last = record.log[-1]
    if not word.endswith("*"):
        record.log.append(record.history.request(action))
    elif isinstance(action, Command):
        raise MalformedMove(_("{command} cannot be automatic.", command=action.value))
    elif isinstance(last.action, Command):
        raise IllegalMove(
            _("An automatic move cannot follow {command}.", command=last.action.value)
        )
    elif len(last.automatic) >= _MAX_AUTOMATIC or record.history.moves >= 2 * MAX_MOVES:
        raise IllegalMove(_("There are too many automatic moves."))
    else:
        move = record.history.follow_with(action)
        record.log[-1] = Entry(last.action, (*last.automatic, move))
