"""Klondike as Klondike-Solver prints it, in numbered piles, and MinimalKlondike, under letters."""

import re
from collections.abc import Sequence
from itertools import pairwise

from app.formats.board import BadBoard, Board, Lines, Spot, Spots
from app.formats.board_lines import SIGNED_CARD, WORD, label_of
from app.messages import _
from app.rules.cards import Card, find_card
from app.rules.errors import quoted
from app.rules.piles import Role
from app.rules.record_text import Line

_LETTERS = re.compile(r"\s*+(?:A\s+B\s+C\s+D\s+E|F\s+G\s+H\s+I\s+J\s+K\s+L)\s*", re.IGNORECASE)
_STOCK_NUMBER, _LAST_NUMBER = 8, 12


def is_pile_letters(text: str) -> bool:
    return bool(_LETTERS.fullmatch(text))


def read_klondike_print(lines: Sequence[Line]) -> Board | None:
    if is_pile_letters(lines[0].text):
        return _lettered(lines)
    labels = [label for line in lines if (label := label_of(line.text)) and not label["kind"]]
    is_numbered = [label["number"] for label in labels] == list(map(str, range(len(lines))))
    if is_numbered and _STOCK_NUMBER < len(lines) <= _LAST_NUMBER + 1:
        return _numbered([label.string[label.end() :] for label in labels])
    return None


def _numbered(texts: Sequence[str]) -> Board:
    """The waste, seven columns, the stock and the foundations, each with its top card first."""
    waste, *piles = (_spots(text, down="-")[::-1] for text in texts)
    columns, (stock, *homes) = piles[: _STOCK_NUMBER - 1], piles[_STOCK_NUMBER - 1 :]
    others = {Role.WASTE: _cards(waste), Role.STOCK: _cards(stock), Role.FOUNDATION: _cards(*homes)}
    return Board(columns, Lines.COLUMNS, others=others)


def _lettered(lines: Sequence[Line]) -> Board:
    """Top cards under A to E, and rows under F to L. Below a gap come the stock and the waste."""
    start = max(index for index, line in enumerate(lines) if is_pile_letters(line.text))
    # Without a gap, the rows end with the last card that is face up.
    last_up = max((index for index, line in enumerate(lines) if "+" in line.text), default=start)
    steps = [below.number - above.number for above, below in pairwise(lines[start:])]
    end = 1 + next((start + n for n, step in enumerate(steps) if step > steps[0]), last_up)
    spots = [[] if is_pile_letters(text) else _spots(text, down="") for _, text in lines]
    tops, below = ([s for line in part for s in line] for part in (spots[:start], spots[end:]))
    letters = _offsets(lines[0].text)
    if any(spot.end - 1 not in letters for spot in tops):
        raise BadBoard(_("The cards in the top row must stand under their letters, A to E."))
    waste = [spot for spot in tops if spot.end - 1 == letters[0]]
    others = {
        Role.STOCK: _cards([spot for spot in below if spot.face_down])[::-1],
        Role.WASTE: _cards(waste, [spot for spot in below if not spot.face_down])[::-1],
        Role.FOUNDATION: _cards(tops[len(waste) :]),
    }
    return Board(spots[start + 1 : end], Lines.ROWS, _offsets(lines[start].text), others)


def _spots(text: str, down: str) -> Spots:
    """`down` is the sign before a face-down card."""
    if rest := WORD.search(SIGNED_CARD.sub(" ", text)):
        raise BadBoard(
            _("{text} in {line} is not a card.", text=quoted(rest[0]), line=quoted(text.strip()))
        )
    return [
        Spot(find_card(card[2]), card[1] == down, card.start(2), card.end())
        for card in SIGNED_CARD.finditer(text)
    ]


def _offsets(text: str) -> list[int]:
    return [word.start() for word in WORD.finditer(text)]


def _cards(*piles: Spots) -> list[Card | None]:
    return [spot.card for pile in piles for spot in pile]
