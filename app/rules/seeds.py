"""The three kinds of seed, and the deck that each gives."""

import hashlib
import re
from collections import Counter

from app.rules.cards import CARDS, DECK, Cards, find_card, plain_upper
from app.rules.errors import MalformedSeed, quoted

LARGEST_NUMBER = 2**31 - 1
_KINDS = (
    f"A seed is a number from 1 to {LARGEST_NUMBER}, x and 32 hex digits, "
    "or 52 different cards separated by spaces."
)


def parse_seed(text: str) -> str:
    """The one spelling under which a seed is stored.

    >>> parse_seed(" 00617 "), parse_seed("X" + "AB" * 16)
    ('617', 'xabababababababababababababababab')
    """
    plain = plain_upper(text)
    if re.fullmatch(r"[0-9]{1,20}", plain) and 1 <= int(plain) <= LARGEST_NUMBER:
        return str(int(plain))
    if re.fullmatch(r"X[0-9A-F]{32}", plain):
        return plain.lower()
    words = plain.replace(",", " ").split()
    if len(words) > 1 and find_card(words[0]):
        return _spelled_deck(words)
    raise MalformedSeed(f"{quoted(text)} is not a seed. {_KINDS}")


def _spelled_deck(words: list[str]) -> str:
    cards = []
    # One card too many is enough to find a double.
    for word in words[: len(DECK) + 1]:
        card = find_card(word)
        if card is None:
            raise MalformedSeed(f"{quoted(word)} in the seed is not a card. {_KINDS}")
        cards.append(card)
    commonest, count = Counter(cards).most_common(1)[0]
    if count > 1:
        raise MalformedSeed(f"The seed has {commonest} more than once. {_KINDS}")
    if len(cards) != len(DECK):
        raise MalformedSeed(f"The seed has {len(cards)} cards. {_KINDS}")
    return " ".join(cards)


def deck_of(seed: str) -> Cards:
    """The 52 cards in dealing order.

    >>> deck_of("1")[:8]
    ('JD', '2D', '9H', 'JC', '5D', '7H', '7C', '5H')
    """
    seed = parse_seed(seed)
    if seed.isdigit():
        return _microsoft_shuffle(int(seed))
    if seed.startswith("x"):
        return tuple(sorted(DECK, key=lambda c: hashlib.sha256(f"{seed}:{c}".encode()).digest()))
    return tuple(CARDS[word] for word in seed.split())


def _microsoft_shuffle(state: int) -> Cards:
    left = list(DECK)
    dealt = []
    while left:
        state = (state * 214013 + 2531011) % 2**31
        index = (state >> 16) % len(left)
        dealt.append(left[index])
        left[index] = left[-1]
        left.pop()
    return tuple(dealt)
