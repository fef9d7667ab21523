"""The three kinds of seed, and the deck that each gives."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence

from app.messages import Message, _, ngettext, sentences
from app.rules.cards import TWINS, Card, Cards, find_card, plain_upper
from app.rules.errors import MalformedSeed, quoted
from app.rules.packs import ONE_PACK, Pack

# Microsoft's numbers end below 2**31, and FreeCell Pro's go on from there.
LARGEST_NUMBER = 2**33 - 1
_NUMBER = re.compile(
    r"(?:(?:GAME|DEAL) ?)?(?:(?:#|№|NO\.?|MS) ?)?"
    # One point alone might be a decimal point.
    r"([0-9]{1,20}|[1-9][0-9]{0,2}(?:(?:[, '’][0-9]{3}){1,3}|(?:\.[0-9]{3}){2,3}))"
)
# No game deals a column as long as this.
_LONG_LINE = 13


def parse_seed(text: str, pack: Pack = ONE_PACK) -> str:
    """The one spelling under which a seed is stored.

    >>> parse_seed(" 00617 "), parse_seed("X" + "AB" * 16)
    ('617', 'xabababababababababababababababab')
    """
    plain = plain_upper(text)
    if number := deal_number(text):
        return str(number)
    if re.fullmatch(r"X[0-9A-F]{32}", plain):
        return plain.lower()
    words = plain.replace(",", " ").split()
    if len(words) > 1 and find_card(words[0]):
        deck = _spelled_deck(words, pack)
        lines = plain.splitlines()
        parts = [line.replace(",", " ") for line in lines] if lines[1:] else plain.split(",")
        if not is_wrapped([len(part.split()) for part in parts if part.strip()]):
            raise MalformedSeed(
                _(
                    "The seed's cards are in groups of different lengths, like a board's columns. "
                    "Write a deck on one line, in dealing order."
                )
            )
        return " ".join(deck)
    raise _refusal(_("{text} is not a seed.", text=quoted(text)), pack)


def deal_number(text: str) -> int | None:
    """
    >>> [deal_number(text) for text in ("#617", "11,982", "11 982", "ms617", "1,2", "0")]
    [617, 11982, 11982, 617, None, None]
    """
    written = _NUMBER.fullmatch(re.sub(r"[ \t]+", " ", plain_upper(text)))
    number = int(re.sub("[^0-9]", "", written[1])) if written else 0
    return number if 1 <= number <= LARGEST_NUMBER else None


def is_wrapped(lengths: Sequence[int]) -> bool:
    """Whether lines of so many cards can be one long line that was broken to fit."""
    *full, last = lengths
    return all(n >= _LONG_LINE for n in full) or (len(set(full)) == 1 and last <= full[0])


def deck_of(seed: str, pack: Pack = ONE_PACK) -> Cards:
    """The pack in dealing order.

    >>> deck_of("1")[:8]
    ('JD', '2D', '9H', 'JC', '5D', '7H', '7C', '5H')
    """
    seed = parse_seed(seed, pack)
    if seed.isdigit():
        return _microsoft_shuffle(int(seed), pack)
    if seed.startswith("x"):
        return _by_digest(seed, pack)
    return tuple(_spelled_deck(seed.split(), pack))


def shuffles_of(seed: str, count: int, pack: Pack = ONE_PACK) -> tuple[Cards, ...]:
    """The pack in the order of each of so many redeals. The seed is as `parse_seed` gives it."""
    return tuple(_by_digest(f"{seed}:{number}", pack) for number in range(1, count + 1))


def _by_digest(salt: str, pack: Pack) -> Cards:
    digests = {card: hashlib.sha256(f"{salt}:{card}".encode()).digest() for card in pack.cards}
    return tuple(sorted(digests, key=digests.__getitem__))


def _refusal(cause: Message, pack: Pack) -> MalformedSeed:
    forms = _(
        "A seed is a number from 1 to {largest}, x and 32 hex digits, "
        "or all {cards} cards separated by spaces.",
        largest=str(LARGEST_NUMBER),
        cards=len(pack),
    )
    return MalformedSeed(sentences(cause, forms))


def _spelled_deck(words: list[str], pack: Pack) -> list[Card]:
    cards = []
    # One card too many is enough to find a double.
    for word in words[: len(pack) + 1]:
        card = find_card(word)
        if card is None:
            raise _refusal(_("{text} in the seed is not a card.", text=quoted(word)), pack)
        if card.suit not in pack.suits or (card != card.face and card not in pack.cards):
            raise _refusal(_("This game has no {code}.", code=str(card)), pack)
        cards.append(card)
    numbered = sum(card != card.face for card in cards)
    if 0 < numbered < len(cards):
        raise _refusal(_("Give every card of the seed its copy number, or none."), pack)
    most = 1 if numbered else pack.copies
    commonest, count = Counter(cards).most_common(1)[0]
    if count > most:
        raise _refusal(_("The seed has {code} too often.", code=str(commonest)), pack)
    if len(cards) != len(pack):
        cause = ngettext("The seed has {count} card.", "The seed has {count} cards.", len(cards))
        raise _refusal(cause, pack)
    if numbered or not pack.has_twins:
        return cards
    copies = {face: iter(TWINS[face]) for face in cards}
    return [next(copies[face]) for face in cards]


def _microsoft_shuffle(number: int, pack: Pack) -> Cards:
    state, left = number, list(pack.cards)
    dealt = []
    while left:
        state = (state * 214013 + 2531011) % 2**32
        index = _drawn(number, state >> 16) % len(left)
        dealt.append(left[index])
        left[index] = left[-1]
        left.pop()
    return tuple(dealt)


def _drawn(number: int, bits: int) -> int:
    if number < 2**31:
        return bits & 0x7FFF
    return bits | 0x8000 if number < 2**32 else bits + 1
