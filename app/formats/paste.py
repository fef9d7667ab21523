"""A pasted text taken apart: its headings, its deal, its moves, and the talk round them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from app.formats import digits
from app.formats.board import BadBoard, Board
from app.formats.board_lines import (
    FOUNDATION,
    cards_in,
    heading_of,
    is_board_line,
    is_cards,
    is_ruler,
)
from app.formats.klondike_prints import is_pile_letters, read_klondike_print
from app.formats.prose import is_moves, is_prose, is_setting
from app.formats.solvitaire import read_solvitaire
from app.formats.standard import is_banner
from app.formats.text_board import read_text_board
from app.rules.cards import DECK, Card
from app.rules.errors import BadRecord, quoted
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
_FC_SOLVE_BOARD = re.compile(f"foundations:|{FOUNDATION.pattern}", re.IGNORECASE)
# Every card of a two-pack game on a line of its own, in JSON.
_MOST_LINES = 300
_MOST_PROSE_LINES = 100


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
    for number, _ in headers:
        label, colon, value = typed[number - 1].partition(":")
        typed[number - 1] = " " * len(label + colon) + value if number == seed else ""
    # A deal starts after "Seed:", or with no such line at the top.
    spaced = (Line(n, _without_comment(t)) for n, t in enumerate(typed, 1) if t and n >= seed)
    lines = [Line(n, t[: MAX_DEAL_LENGTH + 1]) for n, t in spaced if t.strip(PADDING)]
    found = None if seed and lines and deal_number(lines[0].text.strip(PADDING)) else _find(lines)
    start, end = found or (0, 1)
    deal, printed = lines[start:end], list(_printed_boards(lines[end:]))
    if found and _is_json(deal[0].text):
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
    if _is_json(whole):
        return read_solvitaire(whole)
    if digits.digits_in(whole):
        return digits.read_digits(whole)
    lines = list(_without_remarks(lines))
    return read_klondike_print(lines) or read_text_board([line.text for line in lines])


def check_deal_length(text: str) -> None:
    if len(text) > MAX_DEAL_LENGTH:
        raise BadBoard(f"A board is at most {MAX_DEAL_LENGTH:,} characters long.")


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


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def _find(lines: Sequence[Line]) -> tuple[int, int] | None:
    """Where the first board or deck starts and ends."""
    for start, (_, text) in enumerate(lines[:_MOST_PROSE_LINES]):
        rest = lines[start : start + _MOST_LINES]
        if _is_json(text):
            ends = (count for count, line in enumerate(rest, start=1) if "}" in line.text)
            return start, start + next(ends, len(rest))
        if is_ruler(text):
            continue
        if length := digits.deck_length(line.text for line in rest):
            return start, start + length
        if is_board_line(text) or is_pile_letters(text):
            board = rest[: _board_length(rest)]
            if (start and _are_moves(board)) or (len(board) < 2 and len(cards_in(text)) < 2):
                return None
            return _lead_in(lines[:start], board), start + len(board)
    return None


def _lead_in(above: Sequence[Line], board: Sequence[Line]) -> int:
    """The board's start, with its rulers and a garbled first line."""
    start = len(above)
    if above and _has_other_cards(above[-1], [c for line in board for c in cards_in(line.text)], 2):
        start -= 1
    while start and is_ruler(above[start - 1].text) and not is_banner(above[start - 1].text):
        start -= 1
    return start


def _are_moves(lines: Sequence[Line]) -> bool:
    """Moves such as 5h and 8c look like cards, but none looks like a spade."""
    has_spade = any(card.suit == "S" for line in lines for card in cards_in(line.text))
    return not has_spade and all(map(is_moves, lines))


def _board_length(lines: Sequence[Line]) -> int:
    length = 0
    cards: list[Card] = []
    for count, line in enumerate(lines, start=1):
        if length and _ends_board(line, lines[:length], cards):
            break
        is_part = length == count - 1 if is_ruler(line.text) else is_board_line(line.text)
        if is_part or _has_other_cards(line, cards, 1):
            length = count
            cards += cards_in(line.text)
    return length


def _ends_board(line: Line, board: Sequence[Line], cards: Sequence[Card]) -> bool:
    if is_ruler(line.text):
        # fc-solve puts a double rule between its boards.
        is_printed = _FC_SOLVE_BOARD.search(board[0].text) and not heading_of(board[-1].text)
        return is_banner(line.text) or bool(is_printed and "====" in line.text)
    # 5h and 8c are cards while cards are lacking, and then moves. A slip may leave a few doubles.
    is_whole = len(cards) == len(DECK) and len(set(cards)) > len(DECK) - 5
    could_be_moves = is_whole or not is_board_line(line.text)
    return could_be_moves and any(map(is_moves, telling_lines([line.text])))


def _has_other_cards(line: Line, board: Sequence[Card], fewest: int) -> bool:
    """A sentence speaks of cards that are on the board. A garbled column has its own."""
    return len(set(cards_in(line.text)) - set(board)) >= fewest and not is_prose(line)


def _without_remarks(board: Sequence[Line]) -> Iterator[Line]:
    """Between two lines of cards, any line is a garbled one."""
    for index, line in enumerate(board):
        is_inside = 0 < index < len(board) - 1
        is_between = is_inside and all(is_cards(board[index + step].text) for step in (-1, 1))
        is_part = is_board_line(line.text) or is_pile_letters(line.text)
        if is_part or is_between or not is_inside or not is_prose(line):
            yield line


def _printed_boards(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """fc-solve's, and any board that stands right below a deal number."""
    end = 0
    for start, (_, text) in enumerate(lines):
        is_printed = _FC_SOLVE_BOARD.search(text)
        if (
            start >= end
            and (is_printed or not start)
            and is_board_line(text)
            and not is_ruler(text)
        ):
            end = start + _board_length(lines[start : start + _MOST_LINES])
            if is_printed or (end > 2 and not _are_moves(lines[:end])):
                yield lines[start:end]


def _is_talk(line: Line) -> bool:
    return is_prose(line) and not is_banner(line.text)


def _without_talk(lines: list[Line]) -> list[Line]:
    """What follows a board, from its first line that could hold a move to its last."""
    start, end = (
        len(list(takewhile(_is_talk, part[:_MOST_PROSE_LINES]))) for part in (lines, lines[::-1])
    )
    kept = lines[start : len(lines) - end]
    for line in kept[:1]:
        if cards_in(line.text) and not is_moves(line):
            raise BadRecord(
                f"Line {line.number}: {quoted(line.text)} names a card, but is neither moves nor "
                "part of the board. If it is only a remark, put # before it."
            )
    return [] if all(map(is_prose, kept[:2])) and not kept[2:] else kept
