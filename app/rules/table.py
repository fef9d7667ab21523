"""A game's declaration: its pack, its piles, how they are dealt and what wins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar

from app.rules.building import Order
from app.rules.cards import Cards
from app.rules.packs import ONE_PACK, Pack
from app.rules.piles import DISCARD, Role, names_of
from app.rules.rows import rows_of
from app.rules.sources import Runs, Source, Uncovered
from app.rules.stocks import Gathering, Stock, ToColumns, ToWaste
from app.rules.targets import Column, Foundation, Hand, Pairs, Place, Target

Rule = TypeVar("Rule", Source, Target)
# The order in which moves are listed. Of two equally good places, a tap chooses the first.
_TARGET_ORDER = (Role.FOUNDATION, Role.DISCARD, Role.WASTE, Role.TABLEAU, Role.RESERVE, Role.CELL)


@dataclass(frozen=True)
class Piles:
    """All of a table's piles that have one role. A rule is for them all, or a tuple of one each."""

    role: Role
    count: int = 1
    # What may be lifted, and what may be put down: the building order, and what fills a space.
    gives: Source | tuple[Source | None, ...] | None = None
    takes: Target | tuple[Target | None, ...] | None = None
    # An emptied column at once gets the top card of the first pile with that role.
    refilled_from: Role | None = None
    # While one of these reserves has a move, the stock cannot be turned.
    forced: bool = False

    @cached_property
    def names(self) -> tuple[str, ...]:
        return names_of(self.role, self.count)


def suit_foundations(pack: Pack = ONE_PACK, gives: Source | None = None) -> Piles:
    """One for each suit and copy, building up from the base rank."""
    rules = tuple(Foundation(suit) for suit in pack.suits for _ in range(pack.copies))
    return Piles(Role.FOUNDATION, len(rules), gives, rules)


@dataclass(frozen=True)
class Rows:
    """Deals row by row, passing over piles that have their share.

    A number holds for every pile with that role, and a tuple has one for each of the first piles.
    """

    role: Role
    cards: int | tuple[int, ...] = 1
    # So many of a pile's share, from the bottom.
    face_down: int | tuple[int, ...] = 0

    def total(self, piles: int) -> int:
        return self.cards * piles if isinstance(self.cards, int) else sum(self.cards)


@dataclass(frozen=True)
class Packets:
    """Deals a pile all its cards before going on to the next, while cards last."""

    role: Role
    cards: int

    def total(self, piles: int) -> int:
        return self.cards * piles


@dataclass(frozen=True)
class Starters:
    """Takes these cards out of the deck, and puts one on each pile."""

    role: Role
    cards: Cards


@dataclass(frozen=True)
class FirstOfRanks:
    """Takes the deck's first card of each of these ranks out of it, and puts one on each pile."""

    role: Role
    ranks: tuple[int, ...]


@dataclass(frozen=True)
class Sink:
    """The cards of this rank go to the bottom of their columns. Both parts keep their order."""

    rank: int


@dataclass(frozen=True)
class Discard:
    """The cards of this rank go from the tableau to the discard, in the order of the deck."""

    rank: int


@dataclass(frozen=True)
class BaseCard:
    """The card at this index of the deck starts its foundation, and sets the base rank."""

    index: int
    # The other cards of its rank go up with it.
    all_suits: bool = False
    # Only those others go up. It stays in the deck, to be dealt.
    stays: bool = False


@dataclass(frozen=True)
class BaseChosen:
    """The first move sends a tableau card to a foundation, which sets the base rank."""


DealStep = Rows | Packets | Starters | FirstOfRanks | Sink | Discard | BaseCard | BaseChosen


class Goal(Enum):
    # Every card is built onto the foundations.
    FOUNDATIONS = auto()
    # The same, but cards get there only as a suit from King to Ace, which leaves by itself.
    RUNS_REMOVED = auto()
    # Every column is empty, or one suit from King to Ace.
    SUITS_IN_PLACE = auto()
    # Every row of places is one suit from Two to King.
    ROWS_IN_ORDER = auto()
    TABLEAU_CLEARED = auto()
    # Every card that the discard can ever take is on it.
    DISCARDED = auto()
    # The stock is placed in hands, which together reach the pass mark.
    HANDS_PASSED = auto()


@dataclass(frozen=True)
class Table:
    """A game refuses one whose parts do not go together: see vetting.py."""

    # Stored positions list the piles in this order, so a released game's never changes.
    piles: tuple[Piles, ...]
    # What these steps leave of the deck is the stock.
    deal: tuple[DealStep, ...]
    stock: Stock = Stock()  # noqa: RUF009 (it has no state)
    pack: Pack = ONE_PACK
    goal: Goal = Goal.FOUNDATIONS

    @cached_property
    def groups(self) -> Mapping[Role, Piles]:
        return {group.role: group for group in self.piles}

    def names(self, role: Role) -> tuple[str, ...]:
        return self._names[role]

    @cached_property
    def _names(self) -> Mapping[Role, tuple[str, ...]]:
        return dict.fromkeys(Role, ()) | {group.role: group.names for group in self.piles}

    @cached_property
    def size(self) -> int:
        return len(self.pack)

    @cached_property
    def roles(self) -> Mapping[str, Role]:
        return {name: group.role for group in self.piles for name in group.names}

    @cached_property
    def tableau(self) -> Piles:
        return self.groups.get(Role.TABLEAU, Piles(Role.TABLEAU, 0))

    @cached_property
    def sources(self) -> Mapping[str, Source]:
        groups = (self.groups[role] for role in Role if role in self.groups)
        return {name: rule for group in groups for name, rule in _each(group, group.gives)}

    @cached_property
    def targets(self) -> Mapping[str, Target]:
        groups = (self.groups[role] for role in _TARGET_ORDER if role in self.groups)
        return {name: rule for group in groups for name, rule in _each(group, group.takes)}

    @cached_property
    def order(self) -> Order | None:
        """How the tableau builds down, if it does."""
        return self.tableau.takes.order if isinstance(self.tableau.takes, Column) else None

    @cached_property
    def run_order(self) -> Order | None:
        """What holds a run together, where that is stricter than what may be built (Spider)."""
        lifts = self.tableau.gives
        return lifts.order if isinstance(lifts, Runs) and lifts.order is not self.order else None

    @cached_property
    def overlaps(self) -> Uncovered | None:
        return self.tableau.gives if isinstance(self.tableau.gives, Uncovered) else None

    @cached_property
    def pairs(self) -> Pairs | None:
        discard = self.targets.get(DISCARD)
        return discard if isinstance(discard, Pairs) else None

    @cached_property
    def hands(self) -> Hand | None:
        return self.tableau.takes if isinstance(self.tableau.takes, Hand) else None

    @cached_property
    def rows(self) -> Sequence[Sequence[str]]:
        """Of a tableau of places; no other has any."""
        return rows_of(self.tableau.names) if isinstance(self.tableau.takes, Place) else ()

    @cached_property
    def base_varies(self) -> bool:
        return any(isinstance(step, BaseCard | BaseChosen) for step in self.deal)

    @cached_property
    def starts_suits_with_aces(self) -> bool:
        is_built = any(isinstance(to, Foundation) for to in self.targets.values())
        return is_built and not (self.base_varies or self.names_foundations)

    @cached_property
    def names_foundations(self) -> bool:
        """Whether a move says to which foundation it goes."""
        return any(isinstance(to, Foundation) and to.suit is None for to in self.targets.values())

    @cached_property
    def forced(self) -> tuple[str, ...]:
        return tuple(name for group in self.piles if group.forced for name in group.names)

    @cached_property
    def interchangeable(self) -> tuple[tuple[str, ...], ...]:
        """Groups of piles that can swap contents without changing what is possible."""
        is_fixed = self.rows or isinstance(self.stock, ToColumns | Gathering)
        groups = (
            self.groups.get(role) for role in Role if role is not Role.TABLEAU or not is_fixed
        )
        return tuple(g.names for g in groups if g and g.count > 1 and isinstance(g.takes, Target))

    @cached_property
    def waste_showing(self) -> int:
        """How many of the waste's cards a table fans out."""
        return self.stock.cards if isinstance(self.stock, ToWaste) else 1


def _each(group: Piles, rules: Rule | tuple[Rule | None, ...] | None) -> Iterator[tuple[str, Rule]]:
    each = rules if isinstance(rules, tuple) else (rules,) * group.count
    return ((name, rule) for name, rule in zip(group.names, each, strict=True) if rule is not None)
