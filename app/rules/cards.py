"""The cards and their names."""

import unicodedata
from functools import cache
from typing import Self

from app.messages import Message, _, pgettext, symbol

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, QUEEN, KING = 1, 12, 13
FACE_DOWN = "##"
MOST_COPIES = 8

SUIT_NAMES = {
    "C": pgettext("suit", "clubs"),
    "D": pgettext("suit", "diamonds"),
    "H": pgettext("suit", "hearts"),
    "S": pgettext("suit", "spades"),
}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_RANK_NAMES = (
    # Translators: A rank, with the forms that your sentences ask for. So are the next twelve.
    pgettext("rank", "Ace|a=an Ace|plural=Aces"),
    pgettext("rank", "2|a=a 2|plural=2s"),
    pgettext("rank", "3|a=a 3|plural=3s"),
    pgettext("rank", "4|a=a 4|plural=4s"),
    pgettext("rank", "5|a=a 5|plural=5s"),
    pgettext("rank", "6|a=a 6|plural=6s"),
    pgettext("rank", "7|a=a 7|plural=7s"),
    pgettext("rank", "8|a=an 8|plural=8s"),
    pgettext("rank", "9|a=a 9|plural=9s"),
    pgettext("rank", "10|a=a 10|plural=10s"),
    pgettext("rank", "Jack|a=a Jack|plural=Jacks"),
    pgettext("rank", "Queen|a=a Queen|plural=Queens"),
    pgettext("rank", "King|a=a King|plural=Kings"),
)
# U+FE0E and U+FE0F ride along with suit symbols typed on phones.
_TYPED_FORMS = str.maketrans("♣♦♥♠♧♢♡♤❤‐‑‒–—−", "CDHSCDHSH------", "\ufe0e\ufe0f")


class Card(str):
    """A card is its own text, with its rank and suit at hand.

    >>> card = CARDS["TH"]
    >>> card, card.rank, card.suit, card.red, card.name
    ('TH', 10, 'H', True, '10 of hearts')

    Where a game has twins, a third character tells them apart. Rules look only at the face.

    >>> twin = Card("TH2")
    >>> twin == card, twin.face == card, twin.name
    (False, True, '10 of hearts')
    """

    __slots__ = ("face", "rank", "red", "suit")
    face: "Card"
    rank: int
    suit: str
    red: bool

    def __new__(cls, text: str) -> Self:
        card = super().__new__(cls, text)
        card.rank = RANKS.index(text[0]) + 1
        card.suit = text[1]
        card.red = card.suit in "DH"
        card.face = CARDS[text[:2]] if text[2:] else card
        return card

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    @property
    def name(self) -> Message:
        """In words as plain English, and as a symbol such as 7♥ for a reader of any language."""
        return _name(self.rank, self.suit)

    def __message__(self) -> Message:
        return self.name


@cache
def _name(rank: int, suit: str) -> Message:
    return symbol(rank_index(rank) + SUIT_SYMBOLS[suit], spoken_name(rank, suit))


def spoken_name(rank: int, suit: str) -> Message:
    name = rank_name(rank)
    return {
        "C": _("{rank} of clubs", rank=name),
        "D": _("{rank} of diamonds", rank=name),
        "H": _("{rank} of hearts", rank=name),
        "S": _("{rank} of spades", rank=name),
    }[suit]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
CARDS: dict[str, Card] = {str(card): card for card in DECK}
TWINS: dict[Card, Cards] = {
    face: tuple(Card(f"{face}{copy + 1}") for copy in range(MOST_COPIES)) for face in DECK
}
_ANY_COPY = CARDS | {str(twin): twin for twins in TWINS.values() for twin in twins}
# Sets of cards hold faces.
ANY_CARD = frozenset(DECK)
NO_CARD: frozenset[Card] = frozenset()
OF_RANK = {rank: frozenset(card for card in DECK if card.rank == rank) for rank in range(1, 14)}


def card_of(rank: int, suit: str) -> Card:
    return CARDS[RANKS[rank - 1] + suit]


def rank_above(rank: int) -> int:
    """The next rank up; an Ace follows a King."""
    return rank % 13 + 1


def rank_below(rank: int) -> int:
    return (rank - 2) % 13 + 1


def rank_name(rank: int) -> Message:
    return _RANK_NAMES[rank - 1]


def rank_index(rank: int) -> str:
    """The rank as printed in a card's corner."""
    return "10" if rank == 10 else RANKS[rank - 1]


def plain_forms(text: str) -> str:
    """Full-width letters, no-break spaces and the like as their plain twins."""
    if text.isascii():
        return text
    # One character at a time: normalising a long row of accents takes quadratic time.
    forms = {ord(char): unicodedata.normalize("NFKC", char) for char in set(text)}
    return text.translate({code: form for code, form in forms.items() if len(form) == 1})


def plain_upper(text: str) -> str:
    """Typed text in the spelling that parsers match: capitals, suit letters, ASCII dashes."""
    return plain_forms(text).translate(_TYPED_FORMS).upper().strip()


def find_card(text: str) -> Card | None:
    """
    >>> find_card("10♥"), find_card("qs"), find_card("7h2"), find_card("1X")
    ('TH', 'QS', '7H2', None)
    """
    return _ANY_COPY.get(plain_upper(text).replace("10", "T"))
