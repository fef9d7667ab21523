"""Boards as fc-solve and PySolFC print them, and as people type them."""

import re
from collections.abc import Iterable, Sequence

from app.formats.board import BadBoard, Board, Lines, Spots
from app.formats.board_lines import (
    FOUNDATION,
    HEADINGS,
    WORD,
    cards_in,
    heading_of,
    is_ruler,
    is_top_line,
    label_of,
    spots_in,
    unreadable,
    without_nothing,
)
from app.messages import _
from app.rules.cards import Card, Cards
from app.rules.errors import quoted
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.position import Position

_BREAKS = re.compile(rf"[/|;]|(?<= )(?=:|(?:{'|'.join(HEADINGS.values())}):)", re.IGNORECASE)
# A table or a spreadsheet shows a gap as an empty cell.
_EMPTY_CELL = re.compile(r'(?:^(?= *[,;])|(?<=[,;|]))(?: *""| *)(?=[,;|])')
_ARROWS_ROUND = re.compile(r"\s*+(?:[-=]+>|→)(.*)(?:<[-=]+|←)\s*")
_COUNT = re.compile(r"\s*+[1-9][0-9]*(?: cards?)?\s*", re.IGNORECASE)
_CELL_WIDTH = _CELLS_TO_A_ROW = 4
LABELS = {
    Role.STOCK: "Talon",
    Role.WASTE: "Waste",
    Role.FOUNDATION: "Foundations",
    Role.CELL: "Freecells",
    Role.RESERVE: "Reserve",
    Role.DISCARD: "Discards",
}


def read_text_board(lines: Sequence[str]) -> Board:
    """
    >>> read_text_board(["Freecells: - KD", ": <7H> 10s", ":"]).lengths
    [2, 0]
    """
    board = Board()
    for text in _unflattened(lines[0]) if len(lines) == 1 else lines:
        text = text.expandtabs()
        if heading := heading_of(text):
            _add_headed(board, Role(heading.lastgroup or ""), text[heading.end() :])
        elif is_ruler(text):
            _add_ruler(board, text)
        elif is_top_line(text):
            first = next(FOUNDATION.finditer(text)).start()
            _add_headed(board, Role.CELL, text[:first])
            _add_headed(board, Role.FOUNDATION, text[first:])
        elif WORD.search(text):
            _add_line(board, text)
    return board


def write_board(game: Game, position: Position) -> str:
    """As fc-solve reads it, with PySolFC's marks for what that lacks."""
    lines = []
    for role, heading in LABELS.items():
        piles = {name: position.piles[name].cards for name in game.table.names(role)}
        if piles:
            lines.append(" ".join([f"{heading}:", *_words_for(game, role, piles)]))
    for number, row in enumerate(game.table.rows, start=1):
        lines.append(" ".join([f"Row {number}:", *(position.top(name) or "--" for name in row)]))
    for name in () if game.table.rows else game.table.tableau.names:
        pile = position.piles[name]
        cards = (f"<{c.face}>" if pile.is_down(i) else c.face for i, c in enumerate(pile.cards))
        lines.append(" ".join([":", *cards]))
    return "\n".join(lines) + "\n"


def _words_for(game: Game, role: Role, piles: dict[str, Cards]) -> Iterable[str]:
    if role is Role.FOUNDATION and game.table.names_foundations:
        return [card.face for cards in piles.values() for card in cards]
    if role is Role.FOUNDATION:
        # A whole suit that left the table lies with its King at the bottom.
        tops = (
            cards[-1 if name in game.foundations else 0] for name, cards in piles.items() if cards
        )
        return [f"{top.suit}-{top[0]}" for top in tops]
    if len(piles) > 1:
        return [cards[0].face if cards else "-" for cards in piles.values()]
    return [
        c.face for cards in piles.values() for c in (cards[::-1] if role is Role.STOCK else cards)
    ]


def _unflattened(text: str) -> list[str]:
    """A board on one line, as a form or a chat leaves it."""
    parts = _BREAKS.split(text)
    if len(parts) == 1 and not heading_of(text):
        parts = text.split(",")
    return parts if any(cards_in(part)[1:] for part in parts) else [text]


def _add_ruler(board: Board, text: str) -> None:
    offsets = [word.start() for word in WORD.finditer(text)]
    if (
        len(board.lines) == 1
        and Role.CELL in board.others
        and offsets == board.ruler[:_CELLS_TO_A_ROW] == board.ruler
    ):
        # fc-solve prints its cells four to a row, each row with dashes below.
        first = [*board.others[Role.CELL], *[None] * _CELLS_TO_A_ROW][:_CELLS_TO_A_ROW]
        board.others[Role.CELL] = first + _cells(board.lines.pop())
    elif not board.lines and not (board.ruler and ":" in text):
        board.ruler = offsets


def _cells(spots: Spots) -> list[Card | None]:
    """fc-solve prints an empty cell as blanks."""
    cells = {spot.offset // _CELL_WIDTH: spot.card for spot in spots}
    if len(cells) < len(spots):
        return [spot.card for spot in spots]
    return [cells.get(index) for index in range(max(cells, default=-1) + 1)]


def _add_headed(board: Board, role: Role, text: str) -> None:
    if role is Role.TABLEAU:
        if WORD.search(text):
            _add_line(board, text)
        return
    if role in board.others:
        raise BadBoard(
            _(
                "The board has two {heading} lines. Give one board at a time.",
                heading=LABELS[role],
            )
        )
    if role is Role.FOUNDATION:
        text = FOUNDATION.sub(lambda top: "" if top[2] == "0" else top[2] + top[1], text)
    elif arrows := _ARROWS_ROUND.fullmatch(text):
        text = arrows[1]
    if _COUNT.fullmatch(text):
        raise BadBoard(
            _(
                "The {heading} line only counts its cards. Every card must be named.",
                heading=LABELS[role],
            )
        )
    spots = list(spots_in(without_nothing(text)))
    if word := next((spot.garbled for spot in spots if spot.garbled), ""):
        raise unreadable(word, LABELS[role])
    cards = [spot.card for spot in spots]
    if role is Role.CELL and all(cards) and " " * _CELL_WIDTH in text.rstrip():
        cards = _cells(spots)
    board.others[role] = cards[::-1] if role is Role.STOCK else cards


def _add_line(board: Board, text: str) -> None:
    label, place = label_of(text), len(board.lines) + 1
    # A number alone, if it is not the next one, is more likely half a card.
    if label and not (label[0].strip().isdigit() and int(label[0]) != place):
        if label["number"] and int(label["number"]) != place:
            raise BadBoard(
                _(
                    "{text} stands where number {place} belongs.",
                    text=quoted(text.strip(), 20),
                    place=place,
                )
            )
        if label["kind"] or not label["number"]:
            is_row = (label["kind"] or "").lower() == "row"
            board.lines_are = Lines.ROWS if is_row else Lines.COLUMNS
        text = " " * label.end() + without_nothing(text[label.end() :])
    board.lines.append(
        list(spots_in(_EMPTY_CELL.sub("-", re.sub("^( +)[,;]", r"\1 ", text) if label else text)))
    )
