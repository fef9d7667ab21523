"""Pile rules, second half: which cards a pile takes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from app.messages import Message, _, ngettext, one_of
from app.rules.building import Order
from app.rules.cards import (
    ACE,
    ANY_CARD,
    DECK,
    KING,
    MOST_COPIES,
    NO_CARD,
    OF_RANK,
    QUEEN,
    Card,
    Cards,
    card_of,
    rank_above,
    rank_below,
    rank_name,
)
from app.rules.piles import Role, role_of
from app.rules.position import NO_BASE, Position
from app.rules.refusals import PLACE_TAKEN, goes_on_no_card, needed_under, nothing_goes_on
from app.rules.rows import FIRST_RANK, ROW_LENGTH

KINGS = OF_RANK[KING]
_NEXT_IN_SUIT = {card: frozenset([card_of(rank_above(card.rank), card.suit)]) for card in DECK}
_STARTER = {(card.rank, card.suit): frozenset([card]) for card in DECK}
_LOWER_IN_SUIT = {
    card: frozenset(card_of(rank, card.suit) for rank in range(2, rank_below(card.rank) + 1))
    for card in DECK
}


class Target(ABC):
    @abstractmethod
    def wants(self, position: Position, name: str) -> frozenset[Card]:
        """The faces that the pile would take now."""

    @abstractmethod
    def refusal(self, position: Position, name: str, card: Card) -> Message:
        """Why the pile does not want this card."""

    def judged_by(self, name: str) -> tuple[str, ...]:
        """The piles whose top cards say what it wants."""
        return (name,)

    def capacity(self, position: Position, name: str) -> int:
        """How many cards it takes in one move."""
        return 1

    def too_many(self, position: Position, name: str, count: int) -> Message:
        return _("Only one card at a time can go there.")


@dataclass(frozen=True)
class BelowBase:
    """The cards of the rank below the base, whatever the deal makes that."""


BELOW_BASE = BelowBase()


@dataclass(frozen=True)
class Column(Target):
    """Builds down in an order."""

    order: Order
    # ANY_CARD, NO_CARD, the cards of one rank, or BELOW_BASE.
    when_empty: frozenset[Card] | BelowBase = ANY_CARD
    # Takes a run only if there is room to have moved it card by card.
    by_free_space: bool = False

    def fillers(self, base: int) -> frozenset[Card]:
        """The faces that it takes while it is empty."""
        if isinstance(self.when_empty, BelowBase):
            return NO_CARD if base == NO_BASE else OF_RANK[rank_below(base)]
        return self.when_empty

    def wants(self, position: Position, name: str) -> frozenset[Card]:
        cards, base = position.piles[name].cards, position.base
        return self.order.guests(cards[-1], base) if cards else self.fillers(base)

    def capacity(self, position: Position, name: str) -> int:
        if not self.by_free_space:
            return MOST_COPIES * len(DECK)
        free = [role_of(n) for n, pile in position.piles.items() if not pile.cards and n != name]
        # A space that only some cards fill is no help on the way.
        columns = free.count(Role.TABLEAU) if self.when_empty == ANY_CARD else 0
        return (free.count(Role.CELL) + 1) << columns

    def too_many(self, position: Position, name: str, count: int) -> Message:
        return ngettext(
            "That run has {count} card, and there is only room to move {room}.",
            "That run has {count} cards, and there is only room to move {room}.",
            count,
            room=self.capacity(position, name),
        )

    def refusal(self, position: Position, name: str, card: Card) -> Message:
        top = position.top(name)
        if top is None and (fillers := self.fillers(position.base)):
            return _("Only {rank:a} can go in an empty column.", rank=rank_name(min(fillers).rank))
        if top is None:
            return _("An empty pile stays empty in this game.")
        if top.rank == position.base:
            return nothing_goes_on(top.rank)
        if rank_above(card.rank) == position.base:
            return goes_on_no_card(card)
        return _("The {card} needs {need}.", card=card, need=needed_under(card, self.order))


@dataclass(frozen=True)
class Foundation(Target):
    """Builds up, Ace on King, from the base rank until it holds `size` cards."""

    # None for any suit. A move then names its foundation, as two can want the same card.
    suit: str | None
    size: int = 13
    # So many ranks at a time, in any suit. It starts with that rank, and so ends with a King.
    step: int = 1

    def next_rank(self, position: Position, name: str) -> int | None:
        """None once it is complete."""
        cards = position.piles[name].cards
        if len(cards) >= self.size:
            return None
        return ((cards[-1].rank if cards else position.base - 1) + self.step - 1) % 13 + 1

    def wants(self, position: Position, name: str) -> frozenset[Card]:
        if self.suit is None:
            rank = self.next_rank(position, name)
            return OF_RANK[rank] if rank else NO_CARD
        cards = position.piles[name].cards
        if cards:
            return _NEXT_IN_SUIT[cards[-1].face] if len(cards) < self.size else NO_CARD
        if position.base == NO_BASE:
            return frozenset(card for card in DECK if card.suit == self.suit)
        return _STARTER[position.base, self.suit]

    def refusal(self, position: Position, name: str, card: Card) -> Message:
        for wanted in self.wants(position, name):
            if self.suit is None:
                return _("That foundation needs {rank:a} next.", rank=rank_name(wanted.rank))
            if position.size(name):
                return _("The {wanted} must go up before the {card}.", wanted=wanted, card=card)
            return _("That foundation starts with the {card}.", card=wanted)
        return _("That foundation is complete.")


@dataclass(frozen=True)
class Space(Target):
    """Takes any card while it holds fewer than `size`."""

    when_full: Message = PLACE_TAKEN
    # None for no limit.
    size: int | None = 1
    # Takes cards only from piles with this role, and says this to a card from any other.
    only_from: Role | None = None
    when_barred: Message | None = None

    def wants(self, position: Position, name: str) -> frozenset[Card]:
        is_full = self.size is not None and len(position.piles[name].cards) >= self.size
        return NO_CARD if is_full else ANY_CARD

    def refusal(self, position: Position, name: str, card: Card) -> Message:
        return self.when_full


@dataclass(frozen=True, kw_only=True)
class Hand(Space):
    """A row that is scored once it is full. Together, the rows must reach the pass mark."""

    size: int
    worth: Callable[[Cards], int]
    pass_mark: int

    def points(self, cards: Cards) -> int:
        return self.worth(cards) if len(cards) == self.size else 0


@dataclass(frozen=True)
class Place(Target):
    """One card's place in a row (see rows.py). It takes the next in suit after its neighbour."""

    def left_of(self, name: str) -> str | None:
        """None at the left end of a row, which takes any Two."""
        before = int(name[1:]) - 1
        return f"{name[0]}{before}" if before % ROW_LENGTH else None

    def wants(self, position: Position, name: str) -> frozenset[Card]:
        if position.piles[name].cards:
            return NO_CARD
        left = self.left_of(name)
        if left is None:
            return OF_RANK[FIRST_RANK]
        card = position.top(left)
        return _NEXT_IN_SUIT[card.face] if card and card.rank != KING else NO_CARD

    def judged_by(self, name: str) -> tuple[str, ...]:
        return (self.left_of(name) or name,)

    def refusal(self, position: Position, name: str, card: Card) -> Message:
        if position.piles[name].cards:
            return PLACE_TAKEN
        left = self.left_of(name)
        if left is None:
            return _("Only a 2 can start a row.")
        for wanted in self.wants(position, name):
            return _("That place takes only the {card}.", card=wanted)
        if position.piles[left].cards:
            return _("Nothing goes to the right of a King.")
        return _("Fill the place to its left first.")


@dataclass(frozen=True)
class Neighbours(Target):
    """A waste that takes a card one rank above or below its top card."""

    wraps: bool
    queen_on_king: bool = True

    def ranks_on(self, rank: int) -> list[int]:
        if not self.wraps and rank == KING:
            return [QUEEN] if self.queen_on_king else []
        if not self.wraps and rank == ACE:
            return [2]
        return [rank_below(rank), rank_above(rank)]

    def wants(self, position: Position, name: str) -> frozenset[Card]:
        cards = position.piles[name].cards
        ranks = self.ranks_on(cards[-1].rank) if cards else []
        return NO_CARD.union(*(OF_RANK[rank] for rank in ranks))

    def refusal(self, position: Position, name: str, card: Card) -> Message:
        top = position.piles[name].cards[-1]
        ranks = [rank_name(rank) for rank in self.ranks_on(top.rank)]
        if not ranks:
            return nothing_goes_on(top.rank)
        return _("The {card} takes {ranks:a}.", card=top, ranks=one_of(ranks))


@dataclass(frozen=True)
class Pairs(Target):
    """A discard that takes two free cards whose ranks add up to 13, or a King alone."""

    def partners(self, card: Card) -> frozenset[Card]:
        return NO_CARD if card.rank == KING else OF_RANK[KING - card.rank]

    def wants(self, position: Position, name: str) -> frozenset[Card]:
        return KINGS

    def refusal(self, position: Position, name: str, card: Card) -> Message:
        partner = rank_name(KING - card.rank)
        return _("The {card} leaves only with {rank:a}.", card=card, rank=partner)


@dataclass(frozen=True)
class Outranked(Target):
    """A discard that takes a card while a higher one of its suit tops a column. Aces are high."""

    columns: tuple[str, ...]

    def lower(self, card: Card) -> frozenset[Card]:
        return _LOWER_IN_SUIT[card.face]

    def wants(self, position: Position, name: str) -> frozenset[Card]:
        return NO_CARD.union(*(self.lower(top) for top in map(position.top, self.columns) if top))

    def judged_by(self, name: str) -> tuple[str, ...]:
        return self.columns

    def refusal(self, position: Position, name: str, card: Card) -> Message:
        if card.rank == ACE:
            return _("Aces are high, and never leave.")
        return _(
            "The {card} leaves only when a higher card of its suit is on top of a column.",
            card=card,
        )
