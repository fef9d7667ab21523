"""What every game shares: above all, the one legality check."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping
from functools import cached_property, lru_cache
from typing import ClassVar

from app.rules.building import Order
from app.rules.cards import DECK, Card, Cards
from app.rules.errors import IllegalMove
from app.rules.layout import Layout, Mark
from app.rules.moves import Move, Pair, Play, Shift, Transfer, Turn
from app.rules.options import Option, Preset, format_options
from app.rules.position import NO_BASE, Pile, Position
from app.rules.seeds import deck_of
from app.rules.sources import Source
from app.rules.stocks import Stock, ToWaste
from app.rules.targets import Foundation, Target

# The same words wherever the card is, so that a refusal tells nothing about hidden cards.
NOT_IN_SIGHT = "That card is not face up on the table."
_PILE_KINDS = {"s": "stock", "w": "waste", "r": "reserve", "t": "tableau"}


class Game(ABC):
    """The rules of one game with one choice of options. Get one from `games.game_for`."""

    id: ClassVar[str]
    name: ClassVar[str]
    known_options: ClassVar[tuple[Option, ...]] = ()
    presets: ClassVar[tuple[Preset, ...]] = ()
    allows_undo: ClassVar[bool] = True
    # Whether cards leave in pairs, by `check_pair`.
    has_pairs: ClassVar[bool] = False
    # Groups of piles that can swap contents without changing what is possible.
    interchangeable: ClassVar[tuple[tuple[str, ...], ...]] = ()
    # Whether the `aces` autoplay setting applies.
    aces_go_up: ClassVar[bool] = False

    # Given by `set_up`.
    sources: Mapping[str, Source]
    targets: Mapping[str, Target]
    stock: Stock = Stock()
    order: Order | None = None

    def __init__(self, options: Mapping[str, str]) -> None:
        self.options = options
        self.set_up()

    def __repr__(self) -> str:
        return f"{self.id} {format_options(self.options)}".strip()

    # What a game defines.

    @abstractmethod
    def set_up(self) -> None:
        """Choose the pile rules: `sources`, `targets`, and any `stock` and building `order`."""

    @abstractmethod
    def layouts(self) -> tuple[Layout, ...]:
        """Ways to lay the table. A screen takes a later one only for clearly larger cards."""

    @abstractmethod
    def deal(self, deck: Cards) -> Position: ...

    def is_won(self, position: Position) -> bool:
        return self.home_count(position) == len(DECK)

    def is_lost(self, position: Position) -> bool:
        """Whether the game has ended by itself without a win."""
        return False

    def score(self, position: Position) -> int:
        return self.home_count(position)

    def progress(self, position: Position) -> float:
        """How near a win, from 0 to 1, as shown to rivals in a race."""
        return self.home_count(position) / len(DECK)

    def veto(self, position: Position, play: Play) -> str | None:
        """A reason to refuse a play that the pile rules allow."""
        return None

    def follow_up(self, before: Position, play: Play, after: Position) -> Position:
        """Whatever else belongs to a move once its cards have shifted, such as points."""
        return after

    def marks(self, position: Position) -> dict[str, Mark]:
        return {}

    def arrange(self, position: Position) -> dict[str, str]:
        """Piles that this deal shows in another pile's slot."""
        return {}

    def may_send_up(self, position: Position) -> bool:
        """False where even a card that nothing needs might be missed by its leaving."""
        return True

    # The legality check.

    def start(self, seed: str) -> Position:
        return self.deal(deck_of(seed))

    def play(self, position: Position, move: Move) -> Position:
        """The position after a move. Raises IllegalMove, with the reason."""
        return self.carry_out(position, self.check(position, move))

    def check(self, position: Position, move: Move) -> Play:
        if self.is_over(position):
            raise IllegalMove("The game is over.")
        if isinstance(move, Transfer):
            play = self._check_transfer(position, move)
        elif isinstance(move, Pair):
            play = self.check_pair(position, move)
        else:
            turn = self.stock.draw(position) if move is Turn.DRAW else self.stock.redeal(position)
            if isinstance(turn, str):
                raise IllegalMove(turn)
            play = turn
        if reason := self.veto(position, play):
            raise IllegalMove(reason)
        return play

    def check_pair(self, position: Position, pair: Pair) -> Play:
        raise IllegalMove("Cards do not leave in pairs in this game.")

    def pick_up(self, position: Position, card: Card) -> tuple[str, int]:
        """The pile that a card would leave, and how many cards would leave with it."""
        place = position.find_face_up(card)
        if place is None:
            raise IllegalMove(NOT_IN_SIGHT)
        name, index = place
        if name not in self.sources:
            raise IllegalMove(f"The {card.name} has been played and stays where it is.")
        count = position.size(name) - index
        if count > self.sources[name].reach(position, name):
            raise IllegalMove(self.sources[name].refusal(card))
        return name, count

    def _check_transfer(self, position: Position, move: Transfer) -> Play:
        source, count = self.pick_up(position, move.card)
        name = self.foundation_for(position, move.card) if move.target == "f" else move.target
        if name == source:
            words = "is there already" if count == 1 else "cannot go on its own column"
            raise IllegalMove(f"The {move.card.name} {words}.")
        if name not in self.targets:
            raise IllegalMove(self._why_no_target(name))
        target, play = self.targets[name], _transfer(move.card, source, name, count)
        if position.base == NO_BASE and (reason := self.veto(position, play)):
            raise IllegalMove(reason)
        if move.card not in target.wants(position, name):
            raise IllegalMove(target.refusal(position, name, move.card))
        if count > 1 and count > target.capacity(position, name):
            raise IllegalMove(target.too_many(position, name, count))
        return play

    def _why_no_target(self, name: str) -> str:
        if name in self.pile_names:
            return f"No card can be put on the {_PILE_KINDS[name[0]]} in {self.name}."
        known = ", ".join(dict.fromkeys(map(_written, self.targets)))
        return f"{self.name} has no pile {name}. Its cards go to {known}."

    def foundation_for(self, position: Position, card: Card) -> str:
        """The foundation where the card belongs; just `f` in a game without any."""
        return next((name for name, f in self.foundations.items() if f.suit == card.suit), "f")

    # Listing and making legal moves, from the same pile rules.

    def plays(self, position: Position) -> list[Play]:
        """Every legal move, in an order that depends on visible cards alone."""
        if self.is_over(position):
            return []
        return self.card_plays(position, self.sources) + self.stock_plays(position)

    def legal_moves(self, position: Position) -> list[Move]:
        return [play.move for play in self.plays(position)]

    def stock_plays(self, position: Position) -> list[Play]:
        turns = (self.stock.draw(position), self.stock.redeal(position))
        return [t for t in turns if not isinstance(t, str) and not self.veto(position, t)]

    def card_plays(
        self, position: Position, sources: Collection[str], targets: Collection[str] | None = None
    ) -> list[Play]:
        """The legal moves of cards from these piles (to those piles)."""
        movable: dict[Card, tuple[str, int]] = {}
        piles, rules = position.piles, self.sources
        for source in sources:
            if cards := piles[source].cards:
                for count in range(1, rules[source].reach(position, source) + 1):
                    movable[cards[-count]] = (source, count)
        lifted = set(movable)
        plays = []
        for name in self.targets if targets is None else targets:
            target = self.targets[name]
            wanted = target.wants(position, name)
            if wanted.isdisjoint(lifted):
                continue
            for card in filter(wanted.__contains__, movable):
                source, count = movable[card]
                if source != name and (count == 1 or count <= target.capacity(position, name)):
                    play = _transfer(card, source, name, count)
                    if not self.veto(position, play):
                        plays.append(play)
        return plays

    def home_plays(self, position: Position) -> list[Play]:
        """The legal moves to the foundations. Quick, as only top cards can go there."""
        piles = position.piles
        tops = {cards[-1]: name for name in self.sources if (cards := piles[name].cards)}
        plays = []
        for name, foundation in self.foundations.items():
            for card in foundation.wants(position, name):
                if (source := tops.get(card)) and self.sources[source].reach(position, source):
                    play = _transfer(card, source, name, 1)
                    if not self.veto(position, play):
                        plays.append(play)
        return plays

    def carry_out(self, position: Position, play: Play) -> Position:
        """The position after a play that `check` or `plays` gave for this position."""
        piles = dict(position.piles)
        for source, target, count, turned in play.shifts:
            cards = piles[source].cards[-count:]
            cards = cards[::-1] if turned else cards
            left = piles[source].without_top(count)
            piles[source] = left.top_turned_up() if left.down and source != "s" else left
            if target == "s":
                piles[target] = Pile.face_down(cards)
            else:
                piles[target] = Pile(piles[target].cards + cards, piles[target].down)
        after = Position(piles, *position[1:])
        if play.move is Turn.REDEAL:
            after = after._replace(redeals=position.redeals + 1)
        return self.follow_up(position, play, after)

    # Facts that follow from the above.

    @cached_property
    def pile_names(self) -> tuple[str, ...]:
        return tuple(self.deal(DECK).piles)

    @cached_property
    def foundations(self) -> dict[str, Foundation]:
        return {name: rule for name, rule in self.targets.items() if isinstance(rule, Foundation)}

    def home_count(self, position: Position) -> int:
        return position.size(*self.foundations)

    def is_over(self, position: Position) -> bool:
        return self.is_won(position) or self.is_lost(position)

    def key(self, position: Position) -> Hashable:
        """Equal for positions that offer the same play from here on, whatever their scores."""
        piles = dict(position.piles)
        groups = [tuple(sorted(map(piles.pop, group))) for group in self.interchangeable]
        counts_passes = isinstance(self.stock, ToWaste) and self.stock.passes is not None
        return (*groups, *piles.values(), position.redeals if counts_passes else 0)


# Most legal moves are still legal a move later, and finding one is quicker than making it anew.
@lru_cache(maxsize=4096)
def _transfer(card: Card, source: str, target: str, count: int) -> Play:
    return Play(Transfer(card, _written(target)), (Shift(source, target, count),))


def _written(pile: str) -> str:
    return "f" if pile[0] == "f" else pile
