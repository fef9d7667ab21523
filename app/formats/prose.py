"""Telling moves, and what could be cards or moves, from the talk round a board."""

import re
from difflib import get_close_matches

from app.formats.board_lines import cards_in
from app.formats.standard import is_in_words, is_standard_move
from app.rules.games import GAMES
from app.rules.moves import Command, Turn
from app.rules.record_text import HEADINGS, MOVE_HEADINGS, Line, is_own_move, words_of

_COMMANDS = [*map(str, Turn), *map(str, Command)]
_ALSO_ENGLISH = ("as", "ah", "ad", "acts")
_ADDRESS_OR_DATE = re.compile(
    r"(?<!\S)(?:[^\s@]++@|https?:|www\.)\S+|\b\d{1,4}([-/.]|:)\d\d?(?:\1\d+|(?<=:\d\d))"
)
_TOKEN = re.compile(r"[\w♠-♧]+")
_NUMBER = re.compile(r"^\(?(?:[0-9]+[.):]+|[0-9]$)")
_OPTION_NAMES = sorted({option.name for game in GAMES.values() for option in game.known_options})
_OPTION = re.compile(rf"\b(?:{'|'.join(_OPTION_NAMES)}) ?=", re.IGNORECASE)
# This names a kind of Klondike, and is no move.
_VARIANT = re.compile(r"draw[ -]*[13]", re.IGNORECASE)
_PILE = re.compile(r"[tcr][0-9]{1,2}", re.IGNORECASE)
# Longer than this, a line is a sentence, and its words are not mistyped commands.
_FEW_WORDS = 8
_LONGEST_PROSE = 2000


def is_moves(line: Line) -> bool:
    """Whether most of it is moves. 5h and 8c are moves as well as cards."""
    if is_in_words(line.text):
        return True
    name, value = line.heading
    text = value if name in MOVE_HEADINGS else line.text
    start = Line(line.number, "" if _VARIANT.fullmatch(text) else text[:_LONGEST_PROSE])
    words = [move for _, word in words_of([start]) if (move := _NUMBER.sub("", word))]
    return 2 * sum(is_standard_move(word) or is_own_move(word) for word in words) > len(words)


def is_setting(line: Line) -> bool:
    """A heading of a record with a slip in it. Lost, it could change the rules."""
    is_near = get_close_matches(line.heading[0][:20], HEADINGS, cutoff=0.8)
    return bool(is_near or _OPTION.search(line.text))


def is_prose(line: Line) -> bool:
    """Whether nothing in it could be a card, a move or a rule.

    >>> [is_prose(Line(1, text)) for text in ("As ever, I can't finish!", "Then 7H up", "drow")]
    [True, False, False]
    """
    if len(line.text) > _LONGEST_PROSE:
        return False
    text = _ADDRESS_OR_DATE.sub(" ", line.text)
    words = _TOKEN.findall(text.lower() if text.isupper() else text)
    if is_moves(line) or is_setting(line) or any(map(_is_notation, words)):
        return False
    doubtful = sum(_may_be_notation(word.lower(), len(words) <= _FEW_WORDS) for word in words)
    return not words or (2 * doubtful < len(words) and words[0].lower() != "move")


def _is_notation(word: str) -> bool:
    if cards_in(word):
        return word.isupper() or word.lower() not in _ALSO_ENGLISH
    is_mixed = not word.isalpha() and not word.isdigit()
    return bool(_PILE.fullmatch(word)) or (is_mixed and is_standard_move(word))


def _may_be_notation(word: str, with_slips: bool) -> bool:
    if word in _ALSO_ENGLISH or is_standard_move(word) or (word.isdigit() and len(word) <= 3):
        return True
    if with_slips:
        return bool(get_close_matches(word[:20], _COMMANDS, cutoff=0.75))
    return word in _COMMANDS
