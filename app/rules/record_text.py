"""The lines, headings and words of a record, as people really save or type it."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from app.messages import _
from app.rules.cards import plain_forms
from app.rules.errors import MalformedMove, bad_line, quoted
from app.rules.moves import parse_action

HEADINGS = ("game", "options", "seed", "rules")
MOVE_HEADINGS = ("moves", "move", "solution")
SEPARATORS = re.compile(r"[\s,;]+")
_MAX_TITLE_LINES = 100
# Windows line ends that were converted once too often have two returns.
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_DEAL_NUMBER_SIGN = re.compile(r"^([> ]*seed\s*:\s*)#(?=[0-9])", re.IGNORECASE)
# What mail and notes put before a line: quoting marks, or a bullet.
_LINE_LEAD = re.compile(r"^[> ]*(?:[-–*•] +)?")
_HEADER = re.compile(r"([^\W\d]+)\s*:\s*(.*)")
_MOVE_NUMBER = re.compile(r"^\(?[0-9]+(?:[.):]+|$)")
# A move of FreeCell's standard notation, or half of one, or a number in a list of them.
_FOREIGN_WORD = re.compile(
    r"\(?(?:[0-9]+|(?:10|[1-9a-gk])-?(?:10|[1-9a-hk])(?:v[0-9a-f]+)?)[.):]*", re.IGNORECASE
)
_ARROW = re.compile("->|→")
_SPACE_IN_MOVE = re.compile(" (?=[-+–—*])|(?<=[-+–—]) ")
# Spreadsheets quote cells and pad rows with separators.
_PADDING = " \t,;"
_INVISIBLES = str.maketrans("", "", "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\x1a")
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;]*[mK]|\(B)")
_QUOTES = str.maketrans("", "", '"“”')
# Translators: Records are in English: leave "Options" and the example as they are.
_NO_COLON = _('Options needs a colon, as in "Options: draw=3".')


class Line(NamedTuple):
    number: int
    text: str

    @property
    def heading(self) -> tuple[str, str]:
        """The word before its colon, in lower case, and what follows; or no word and the line."""
        header = _HEADER.fullmatch(self.text)
        return (header[1].lower(), header[2].strip(_PADDING)) if header else ("", self.text)


class Sections(NamedTuple):
    headers: dict[str, Line]
    # The lines of moves.
    body: list[Line]
    # Prose above the headings.
    title: list[Line]


def typed_lines(text: str) -> list[str]:
    """Every line, with its spacing, in plain characters."""
    return _LINE_END.split(plain_forms(_TERMINAL_CODE.sub("", text)).translate(_INVISIBLES))


def telling_lines(typed: Iterable[str]) -> Iterator[Line]:
    """The lines that say something, without their comments."""
    for number, raw in enumerate(typed, start=1):
        if not raw:
            continue
        line = raw.translate(_QUOTES).strip(_PADDING)
        if "#" in line:
            line = _DEAL_NUMBER_SIGN.sub(r"\1", line).partition("#")[0].strip(_PADDING)
        line = _LINE_LEAD.sub("", line)
        if line and not line.startswith("```"):
            yield Line(number, line)


def split_record(lines: Iterable[Line]) -> Sections:
    headers, body, title = sections = Sections({}, [], [])
    for count, line in enumerate(lines):
        if count > _MAX_TITLE_LINES and not headers:
            break
        number, (name, rest) = line.number, line.heading
        if name in HEADINGS:
            if name in headers:
                cause = _("A second {heading} line. A record is one game.", heading=name.title())
                raise bad_line(number, cause)
            headers[name] = Line(number, rest)
        elif name == "moves" or (name in MOVE_HEADINGS and headers):
            body.append(Line(number, rest))
        elif name and (headers or get_close_matches(name, HEADINGS, cutoff=0.85)):
            # Translators: Records are in English: leave the four headings as they are.
            cause = _(
                "{text} is not a heading of a record. "
                "The headings are Game, Options, Seed and Rules.",
                text=quoted(line.text.partition(":")[0].strip()),
            )
            raise bad_line(number, cause)
        elif "=" in line.text and line.text.lower().startswith("option"):
            # Taken for a title, this line would be lost, and the game played by other rules.
            raise bad_line(number, _NO_COLON)
        elif headers or all(is_own_move(word) for _number, word in move_words([line])):
            body.append(line)
        else:
            title.append(line)
    return sections


def words_of(lines: Iterable[Line]) -> Iterator[tuple[int, str]]:
    """Each word, with the number of its line."""
    for number, text in lines:
        tight = _SPACE_IN_MOVE.sub("", " ".join(_ARROW.sub("-", text).split()))
        yield from ((number, word) for word in SEPARATORS.split(tight) if word)


def move_words(lines: Iterable[Line]) -> Iterator[tuple[int, str]]:
    """The words, without move numbers."""
    for number, word in words_of(lines):
        if move := _MOVE_NUMBER.sub("", word):
            yield number, move


def is_own_move(word: str) -> bool:
    try:
        parse_action(word.removesuffix("*"))
    except MalformedMove:
        return False
    return True


def foreign_lines(sections: Sections) -> list[Line]:
    """All that could be moves, in a record that has none in our own notation."""
    if any(map(is_own_move, {word: 0 for _, word in move_words(sections.body)})):
        return []
    titles = (Line(line.number, line.heading[1]) for line in sections.title)
    lines = sorted([*filter(_is_foreign, titles), *sections.body])
    # A list that was numbered and never filled in has no moves in any notation.
    is_blank = all(re.fullmatch(r"\(?[0-9][.):]+", word) for _, word in words_of(lines))
    return [] if is_blank else lines


def _is_foreign(line: Line) -> bool:
    words = [word for _, word in words_of([line])]
    has_move = any(_MOVE_NUMBER.sub("", word) or len(word) == 2 for word in words)
    return has_move and all(map(_FOREIGN_WORD.fullmatch, words))
