"""Where a board starts and ends, among talk and moves."""

import re
from collections.abc import Iterator, Sequence

from app.formats import digits
from app.formats.board_lines import (
    FOUNDATION,
    cards_in,
    heading_of,
    is_board_line,
    is_ruler,
)
from app.formats.klondike_prints import is_pile_letters
from app.formats.prose import is_moves, is_prose
from app.formats.standard import is_banner
from app.rules.cards import DECK, Card
from app.rules.record_text import Line, telling_lines

_FC_SOLVE_BOARD = re.compile(f"foundations:|{FOUNDATION.pattern}", re.IGNORECASE)
# Every card of a two-pack game on a line of its own, in JSON.
_MOST_LINES = 300
MOST_PROSE_LINES = 100


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def find_board(lines: Sequence[Line]) -> tuple[int, int] | None:
    """Where the first board or deck starts and ends."""
    for start, (_, text) in enumerate(lines[:MOST_PROSE_LINES]):
        rest = lines[start : start + _MOST_LINES]
        if is_json(text):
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


def printed_boards(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """fc-solve's, and any board that stands right below a deal number."""
    end = 0
    for start, (_, text) in enumerate(lines):
        is_printed = _FC_SOLVE_BOARD.search(text)
        if start < end or (start and not is_printed) or is_ruler(text) or not is_board_line(text):
            continue
        end = start + _board_length(lines[start : start + _MOST_LINES])
        if is_printed or (end > 2 and not _are_moves(lines[:end])):
            yield lines[start:end]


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
