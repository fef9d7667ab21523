"""Klondike decks of 156 digits: for each card its rank, 01 to 13, and its suit, 1 to 4."""

import re
from collections.abc import Iterable
from itertools import takewhile

from app.formats.board import BadBoard
from app.messages import _, ngettext
from app.rules.cards import DECK, SUITS, Card
from app.rules.seeds import LARGEST_NUMBER

LENGTH = 3 * len(DECK)
_CARDS = {f"{card.rank:02}{SUITS.index(card.suit) + 1}": card for card in DECK}
# Too many for a mistyped deal number.
_FEWEST = 21
_BETWEEN = re.compile(r'[\s,;"]+')


def digits_in(text: str) -> str:
    """Empty if the text has anything else to say."""
    digits = _BETWEEN.sub("", text)
    return digits if digits.isascii() and digits.isdigit() else ""


def deck_length(lines: Iterable[str]) -> int:
    """How many of these lines, from the first, are a deck in digits, or are meant for one."""
    counts: list[int] = []
    for digits in takewhile(bool, map(digits_in, lines)):
        counts.append(len(digits))
        if sum(counts) >= LENGTH:
            break
    is_meant = sum(counts) >= _FEWEST and counts[0] > len(str(LARGEST_NUMBER))
    return len(counts) if is_meant or sum(counts) == LENGTH else 0


def read_digits(text: str) -> list[Card]:
    digits = digits_in(text)
    if len(digits) != LENGTH:
        raise BadBoard(
            ngettext(
                "That is {count} digit: too long for a deal number, and a deck in digits has "
                "{length}.",
                "That is {count} digits: too long for a deal number, and a deck in digits has "
                "{length}.",
                len(digits),
                length=LENGTH,
            )
        )
    codes = re.findall("...", digits)
    for place, code in enumerate(codes, start=1):
        if code not in _CARDS:
            raise BadBoard(
                _(
                    "Card {place} of the deck is {code}. "
                    "Each is a rank from 01 to 13, then a suit from 1 to 4.",
                    place=place,
                    code=code,
                )
            )
    return [_CARDS[code] for code in codes]
