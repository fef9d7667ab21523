"""A pasted text taken apart: its headings, its deal, its moves, and the talk round them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from app.formats import digits
from app.formats.board import BadBoard, Board
from app.formats.board_lines import (
    is_board_line,
    is_cards,
)
from app.formats.finding import MOST_PROSE_LINES, find_board, is_json, printed_boards
from app.formats.klondike_prints import is_pile_letters, read_klondike_print
from app.formats.prose import is_moves, is_prose, is_setting
from app.formats.solvitaire import read_solvitaire
from app.formats.standard import is_banner
from app.formats.text_board import read_text_board
from app.messages import _, ngettext
from app.rules.cards import Card
from app.rules.errors import bad_line, quoted
from app.rules.record import record_lines
from app.rules.record_text import HEADINGS, Line, Sections, split_record, telling_lines
from app.rules.seeds import deal_number

MAX_DEAL_LENGTH = 10_000
# Spreadsheets quote cells and pad rows with separators.
PADDING = ' \t\n",;'
# Two signs together are how an unknown card is shown.
_COMMENT = re.compile(r"(?<!#)#(?!#).*")
_MAIL_QUOTE = re.compile(r"^(?:\s*>)+")
_MARKUP = re.compile(
    r"\[/?(?:code|quote|pre|b|i|color|font|size)(?:=[^\]\n]{0,60})?\]|</?(?:pre|code)>",
    re.IGNORECASE,
)
_SUIT_FIRST = re.compile(r"(?i)(?<![\w♠-♧])([♠-♧][\ufe0e\ufe0f]?)(10|[A2-9TJQK])(?![\w♠-♧])")


class Paste(NamedTuple):
    # The lines of a board or a deck, or the one line of a seed.
    deal: list[Line]
    is_board: bool
    sections: Sections
    # Boards that a solver printed among its moves.
    printed: list[Sequence[Line]]


def take_apart(text: str) -> Paste:
    plain = _MARKUP.sub("", "\n".join(record_lines(text)))
    typed = _SUIT_FIRST.sub(r"\2\1", plain).split("\n")
    # Moves are read from tidied lines, and boards from lines that keep their spacing.
    tidied = {line.number: line for line in telling_lines(typed)}
    headers = list(filter(_is_header, tidied.values()))
    seed = next((line.number for line in headers if line.heading[0] == "seed"), 0)
    for number, _text in headers:
        label, colon, value = typed[number - 1].partition(":")
        typed[number - 1] = " " * len(label + colon) + value if number == seed else ""
    # A deal starts after "Seed:", or with no such line at the top.
    spaced = (Line(n, _without_comment(t)) for n, t in enumerate(typed, 1) if t and n >= seed)
    lines = [Line(n, t[: MAX_DEAL_LENGTH + 1]) for n, t in spaced if t.strip(PADDING)]
    is_number = seed and lines and deal_number(lines[0].text.strip(PADDING))
    found = None if is_number else find_board(lines)
    start, end = found or (0, 1)
    deal, printed = lines[start:end], list(printed_boards(lines[end:]))
    if found and is_json(deal[0].text):
        numbers = range(deal[0].number, deal[-1].number + 1)
        deal = [Line(n, _without_comment(typed[n - 1])) for n in numbers]
    taken = {line.number for board in printed for line in board}
    below = [tidied[n] for n, _ in lines[end:] if n in tidied and n not in taken]
    moves = _without_talk(below) if found else below
    above = [tidied[n] for n, _ in lines[:start] if n in tidied and n != seed]
    rest = {
        *headers,
        *(line for line in tidied.values() if line.number < seed),
        *(line for line in above if not _is_title(line) or (moves and is_banner(line.text))),
        *moves,
        # With a heading first, no line round a bare deal is taken for a title.
        *([] if seed else [Line(0, "Seed:")]),
    }
    return Paste(deal, bool(found), split_record(sorted(rest)), printed)


def described(lines: Sequence[Line]) -> Board | list[Card]:
    """The board, or the deck of digits, that these lines are, whatever the game."""
    whole = "\n".join(line.text for line in lines)
    check_deal_length(whole)
    if is_json(whole):
        return read_solvitaire(whole)
    if digits.digits_in(whole):
        return digits.read_digits(whole)
    lines = list(_without_remarks(lines))
    return read_klondike_print(lines) or read_text_board([line.text for line in lines])


def check_deal_length(text: str) -> None:
    if len(text) > MAX_DEAL_LENGTH:
        raise BadBoard(
            ngettext(
                "A board is at most {count} character long.",
                "A board is at most {count} characters long.",
                MAX_DEAL_LENGTH,
            )
        )


def _is_header(line: Line) -> bool:
    name, value = line.heading
    # "Game: #617" is a title.
    return name in HEADINGS and not (name == "game" and (not value or deal_number(value)))


def _is_title(line: Line) -> bool:
    if line.heading[0] == "game" or deal_number(line.text):
        return True
    return not (is_moves(line) or is_setting(line))


def _without_comment(line: str) -> str:
    """With its spacing kept."""
    line = _MAIL_QUOTE.sub("", line)
    if "#" in line and not deal_number(line.strip(PADDING)):
        line = _COMMENT.sub("", line)
    return "" if line.lstrip().startswith("```") else line


def _without_remarks(board: Sequence[Line]) -> Iterator[Line]:
    """Between two lines of cards, any line is a garbled one."""
    for index, line in enumerate(board):
        is_inside = 0 < index < len(board) - 1
        is_between = is_inside and all(is_cards(board[index + step].text) for step in (-1, 1))
        is_part = is_board_line(line.text) or is_pile_letters(line.text)
        if is_part or is_between or not is_inside or not is_prose(line):
            yield line


def _is_talk(line: Line) -> bool:
    return is_prose(line) and not is_banner(line.text)


def _without_talk(lines: list[Line]) -> list[Line]:
    """What follows a board, from its first line that could hold a move to its last."""
    start, end = (
        len(list(takewhile(_is_talk, part[:MOST_PROSE_LINES]))) for part in (lines, lines[::-1])
    )
    kept = lines[start : len(lines) - end]
    for line in kept[:1]:
        if not (is_moves(line) or is_banner(line.text) or is_setting(line) or line.heading[0]):
            raise bad_line(
                line.number,
                _(
                    "{text} could hold cards or moves, but is neither. "
                    "If it is only a remark, put # before it.",
                    text=quoted(line.text),
                ),
            )
    return [] if all(is_banner(line.text) for line in kept) else kept
