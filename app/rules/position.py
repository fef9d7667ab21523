"""Where every card lies. Positions are values: a move makes a new one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from app.rules.cards import ACE, FACE_DOWN, NO_CARD, Card, Cards
from app.rules.piles import STOCK

NO_BASE = 0


class Pile(NamedTuple):
    """Cards, bottom first. Bit i of `down` is set while card i lies face down."""

    cards: Cards = ()
    down: int = 0

    @classmethod
    def face_down(cls, cards: Sequence[Card]) -> "Pile":
        return cls(tuple(cards), (1 << len(cards)) - 1)

    def is_down(self, index: int) -> bool:
        return bool(self.down >> index & 1)

    def top_turned_up(self) -> "Pile":
        return Pile(self.cards, self.down & ~(1 << len(self.cards) >> 1))

    def without_top(self, count: int) -> "Pile":
        kept = len(self.cards) - count
        return Pile(self.cards[:kept], self.down & ((1 << kept) - 1))

    def shown(self) -> list[str]:
        """The pile as a player sees it."""
        down = self.down
        if not down:
            return list(self.cards)
        hidden = down.bit_length()
        if down.bit_count() == hidden:
            return [FACE_DOWN] * hidden + list(self.cards[hidden:])
        return [FACE_DOWN if down >> i & 1 else card for i, card in enumerate(self.cards)]


class Position(NamedTuple):
    piles: Mapping[str, Pile]
    # The rank that starts a foundation; NO_BASE until the player has chosen it.
    base: int = ACE
    # Which suit (0 to 3) the deal sent to a foundation, where the table shows that.
    first_suit: int = 0
    redeals: int = 0
    # Running totals, for scores that cannot be read off the cards.
    points: int = 0
    streak: int = 0
    # Cards that the player took off a foundation, which autoplay must leave alone.
    taken_down: frozenset[Card] = NO_CARD
    # For each shuffled redeal still to come, the whole pack in the order that it will deal.
    # As hidden as a face-down card.
    shuffles: tuple[Cards, ...] = ()

    def with_piles(self, changed: Mapping[str, Pile]) -> "Position":
        return Position({**self.piles, **changed}, *self[1:])

    def top(self, name: str) -> Card | None:
        cards = self.piles[name].cards
        return cards[-1] if cards else None

    def size(self, *names: str) -> int:
        # Every move asks this several times, and a plain loop is twice as quick as `sum`.
        piles, total = self.piles, 0
        for name in names:
            total += len(piles[name].cards)
        return total

    def find_face_up(self, card: Card) -> tuple[str, int] | None:
        """The pile and index of a card, if the player can see it."""
        for name, pile in self.piles.items():
            if card in pile.cards:
                index = pile.cards.index(card)
                return None if pile.is_down(index) else (name, index)
        return None

    def unseen(self) -> dict[str, int]:
        """For each pile that has any, the mask of cards that have never been shown."""
        return {
            name: pile.down
            for name, pile in self.piles.items()
            if pile.down and not (name == STOCK and self.redeals)
        }

    def unseen_count(self) -> int:
        """Falls just when a move shows something new. A coming shuffle counts as one."""
        return sum(map(int.bit_count, self.unseen().values())) + len(self.shuffles)

    @property
    def has_unseen(self) -> bool:
        """Whether anything is hidden from the player: a card, or the order of a redeal."""
        return bool(self.shuffles or self.unseen())


def numbered(kind: str, count: int) -> tuple[str, ...]:
    """
    >>> numbered("t", 3)
    ('t1', 't2', 't3')
    """
    return tuple(f"{kind}{number}" for number in range(1, count + 1))


FOUNDATIONS = numbered("f", 4)


def empty(names: Iterable[str]) -> dict[str, Pile]:
    return dict.fromkeys(names, Pile())


def stock_of(cards: Cards) -> Pile:
    """A face-down stock with the first of these cards on top."""
    return Pile.face_down(cards[::-1])
