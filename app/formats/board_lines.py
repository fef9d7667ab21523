"""What one line of a board is, and the cards in it."""

import re
from collections.abc import Iterator

from app.formats.board import BadBoard, Spot
from app.messages import _
from app.rules.cards import Card, find_card
from app.rules.errors import placed, quoted
from app.rules.piles import Role

HEADINGS = {
    Role.STOCK: "talon|stock",
    Role.WASTE: "waste|hole",
    Role.FOUNDATION: "foundations?|founds",
    Role.CELL: "free[- ]*cells|cells|fc",
    Role.RESERVE: "reserves?",
    Role.DISCARD: "discards?",
    Role.TABLEAU: "tableau|cascades",
}
_ANY_HEADING = "|".join(f"(?P<{role}>{names})" for role, names in HEADINGS.items())
_HEADING = re.compile(rf"[-*• ]*+(?:{_ANY_HEADING}) *+(?:\([0-9]+(?: cards?)?\))?:", re.IGNORECASE)
_LABEL = re.compile(
    r"[ |]*+(?:(?P<kind>row|col(?:umn)?|cascade|pile|stack|tableau|t)? *+(?P<number>[0-9]{1,2})"
    r"(?: *+[:.)]|(?=[ |]))|:(?![-)(]))",
    re.IGNORECASE,
)
WORD = re.compile(r"""[^\s,;|"“”'\[\]]+""")
_GAP = re.compile(r"[-‐-―−=_.+*•]+")
_RULE = re.compile(rf":?{_GAP.pattern}:?")
_NOTHING = re.compile(r"\(?\b(?:empty|none|(?:0|no) +cards|0)\b\)?", re.IGNORECASE)
UNKNOWN = re.compile(r"<?(?:\?{1,2}|##|xx)>?", re.IGNORECASE)
FOUNDATION = re.compile(r"([CDHS♣♦♥♠])[\ufe0e\ufe0f]?[-–](10|[0A2-9TJQK])\b", re.IGNORECASE)
# Klondike's solvers put a sign before a card, and then no space.
SIGNED_CARD = re.compile(r"([-+]?)((?:10|[A2-9TJQK])[CDHS♣♦♥♠])", re.IGNORECASE)
_RUN_TOGETHER = re.compile(f"(?:{SIGNED_CARD.pattern})++", re.IGNORECASE)


def heading_of(text: str) -> re.Match[str] | None:
    return _HEADING.match(text.replace('"', " "))


def label_of(text: str) -> re.Match[str] | None:
    return _LABEL.match(text.replace('"', " "))


def is_board_line(text: str) -> bool:
    return bool(heading_of(text)) or is_ruler(text) or is_top_line(text) or is_cards(text)


def is_ruler(text: str) -> bool:
    """Whether this is a line of dashes, or of column numbers."""
    words = WORD.findall(text)
    numbers = [word.lower().strip("t:.()") for word in words]
    counts = ([str(first + n) for n in range(len(words))] for first in (0, 1))
    is_counting = len(words) > 2 and numbers in counts
    return is_counting or (bool(words) and all(map(_RULE.fullmatch, words)))


def is_top_line(text: str) -> bool:
    """fc-solve's own print has the cells and the foundations side by side, with no headings."""
    return len(FOUNDATION.findall(text)) >= 4


def is_cards(text: str) -> bool:
    """Whether it is more like a line of cards than like a sentence."""
    label = label_of(text)
    if label and label["kind"] and label[0].endswith(":"):
        return True
    rest = without_nothing(text[label.end() :]) if label else text
    words = [word for word in WORD.findall(rest) if not _GAP.fullmatch(word)]
    named, unknown = (sum(map(bool, map(test, words))) for test in (_cards, UNKNOWN.fullmatch))
    # One or two question marks alone are only a question.
    cards = named + unknown if label or named or unknown > 2 else 0
    return 2 * cards > len(words) or bool(label and not words)


def cards_in(text: str) -> list[Card]:
    return [card for word in WORD.findall(text) for card in _cards(word)]


def without_nothing(text: str) -> str:
    """With a dash for each word that says "empty"."""
    return _NOTHING.sub(lambda word: "-".ljust(len(word[0])), text)


def spots_in(text: str) -> Iterator[Spot]:
    for word in WORD.finditer(text):
        card = _card(word[0])
        garbled = "" if card or _GAP.fullmatch(word[0]) else word[0]
        yield Spot(card, word[0].startswith("<"), word.start(), word.end(), garbled)


def unreadable(word: str, place: str = "") -> BadBoard:
    if UNKNOWN.fullmatch(word):
        cause = _(
            "{text} does not say which card it is. "
            "Every card must be named, face-down ones too, like <7H>.",
            text=quoted(word),
        )
    else:
        cause = _(
            "{text} in the board is not a card. "
            "Cards look like 7H, TS or 10♠, and face-down ones like <7H>.",
            text=quoted(word),
        )
    return BadBoard(placed(place, cause) if place else cause)


def _card(word: str) -> Card | None:
    return find_card(word[1:-1] if word.startswith("<") and word.endswith(">") else word)


def _cards(word: str) -> list[Card]:
    parts = [part for _, part in SIGNED_CARD.findall(word)] if _RUN_TOGETHER.fullmatch(word) else []
    return [card for card in map(_card, parts or [word]) if card]
