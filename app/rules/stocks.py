"""What `draw` and `redeal` do."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from app.messages import Message, _
from app.rules.cards import Card, Cards
from app.rules.moves import Play, Shift, Turn
from app.rules.piles import STOCK, WASTE
from app.rules.position import Pile, Position, empty
from app.rules.rows import in_order, rows_of

# Made once, since every listing of the legal moves meets some of them.
_NO_STOCK = _("This game has no stock to draw from.")
_NO_REDEAL = _("This game has no redeal.")
_NO_DRAW = _("There is nothing to draw: play the stock's top card.")
_EMPTY = _("The stock is empty.")
_NO_PASS_LEFT = _("There is no pass through the stock left.")
_STOCK_LEFT = _("Draw the rest of the stock before you turn the waste over.")
_NO_WASTE = _("There is no waste to turn over.")
_HAS_SPACE = _("Put a card in every empty column before you deal.")
_NO_CHANGE = _("A redeal would change nothing now.")
_NO_REDEAL_LEFT = _("There is no redeal left.")


class Stock:
    """No stock at all. The two methods answer with the play, or with why there is none."""

    gathers_tableau = False

    @property
    def shuffles(self) -> int:
        """How many of a game's redeals are shuffled."""
        return 0

    def draw(self, position: Position) -> Play | Message:
        return _NO_STOCK

    def redeal(self, position: Position) -> Play | Message:
        return _NO_REDEAL

    def passes_left(self, position: Position) -> int | None:
        """After the present one. None where passes are not counted."""
        return None

    def feels_every_move(self, position: Position) -> bool:
        """Whether taking any card off the tableau can change what the stock does next."""
        return self.gathers_tableau

    def dealt_again(self, position: Position) -> dict[str, Pile]:
        """The piles that a redeal lays out anew."""
        return {}


@dataclass(frozen=True)
class FaceUp(Stock):
    """Nothing is drawn: the stock's top card lies face up, and is played from there."""

    def draw(self, position: Position) -> Play | Message:
        return _NO_DRAW


@dataclass(frozen=True)
class ToWaste(Stock):
    """Turns cards onto the waste. `passes` counts the first trip; None is unlimited."""

    cards: int = 1
    passes: int | None = 1

    def passes_left(self, position: Position) -> int | None:
        return None if self.passes is None else self.passes - position.redeals - 1

    def has_pass_left(self, position: Position) -> bool:
        return self.passes is None or position.redeals + 1 < self.passes

    def coming(self, position: Position) -> Cards:
        """The cards that turning the stock, and nothing else, brings to the top of the waste."""
        rest = position.piles[STOCK].cards[::-1]
        again = position.piles[WASTE].cards + rest if self.has_pass_left(position) else ()
        step = self.cards
        return rest[step - 1 :: step] + rest[-1:] + again[step - 1 :: step] + again[-1:]

    def draw(self, position: Position) -> Play | Message:
        left = len(position.piles[STOCK].cards)
        if not left:
            return _EMPTY
        return Play(Turn.DRAW, (Shift(STOCK, WASTE, min(left, self.cards), turned=True),))

    def redeal(self, position: Position) -> Play | Message:
        if self.passes == 1:
            return super().redeal(position)
        if not self.has_pass_left(position):
            return _NO_PASS_LEFT
        if position.piles[STOCK].cards:
            return _STOCK_LEFT
        if not position.piles[WASTE].cards:
            return _NO_WASTE
        return Play(Turn.REDEAL, (Shift(WASTE, STOCK, position.size(WASTE), turned=True),))


@dataclass(frozen=True)
class ToColumns(Stock):
    """Deals one card to each of these columns, while it lasts."""

    columns: tuple[str, ...]
    # Refused while a column is empty, unless there are too few cards to fill them all.
    needs_filled: bool = False

    def feels_every_move(self, position: Position) -> bool:
        return self.needs_filled and position.size(STOCK) > 0

    def deals_left(self, position: Position) -> int:
        return ceil(position.size(STOCK) / len(self.columns))

    def draw(self, position: Position) -> Play | Message:
        left, columns = position.size(STOCK), self.columns
        if not left:
            return _EMPTY
        has_space = self.needs_filled and not all(map(position.top, columns))
        if has_space and position.size(*columns) >= len(columns):
            return _HAS_SPACE
        return Play(Turn.DRAW, tuple(Shift(STOCK, column) for column in columns[:left]))


@dataclass(frozen=True)
class Gathering(Stock):
    """No stock. A redeal gathers these columns in order, and deals them again in packets."""

    columns: tuple[str, ...]
    packet: int
    gathers_tableau = True

    def dealt_again(self, position: Position) -> dict[str, Pile]:
        """The last column takes all that is left."""
        cards = tuple(card for name in self.columns[::-1] for card in position.piles[name].cards)
        piles = {}
        for name in self.columns[:-1]:
            cards, piles[name] = cards[: -self.packet], Pile(cards[-self.packet :])
        return piles | {self.columns[-1]: Pile(cards)}

    def redeal(self, position: Position) -> Play | Message:
        if all(position.piles[name] == pile for name, pile in self.dealt_again(position).items()):
            return _NO_CHANGE
        return Play(Turn.REDEAL, ())


@dataclass(frozen=True)
class Shuffled(Stock):
    """No stock. So many times, a redeal gathers cards of these columns and shuffles them.

    The order is the first of the position's `shuffles`, which the redeal uses up.
    """

    columns: tuple[str, ...]
    redeals: int
    gathers_tableau = True

    @property
    def shuffles(self) -> int:
        return self.redeals

    def passes_left(self, position: Position) -> int:
        return len(position.shuffles)

    def feels_every_move(self, position: Position) -> bool:
        return bool(position.shuffles)

    def redeal(self, position: Position) -> Play | Message:
        return Play(Turn.REDEAL, ()) if position.shuffles else _NO_REDEAL_LEFT


@dataclass(frozen=True)
class ShuffledPackets(Shuffled):
    """Gathers all the cards, and deals them in packets while they last."""

    packet: int

    def dealt_again(self, position: Position) -> dict[str, Pile]:
        cards, size = tuple(_shuffled(position, self.columns)), self.packet
        return {name: Pile(cards[at * size :][:size]) for at, name in enumerate(self.columns)}


@dataclass(frozen=True)
class ShuffledRows(Shuffled):
    """Leaves each row its cards that are in order, and an empty place after them."""

    def dealt_again(self, position: Position) -> dict[str, Pile]:
        loose = [row[in_order(position, row) :] for row in rows_of(self.columns)]
        gathered = [name for places in loose for name in places]
        filled = (name for places in loose for name in places[1:])
        dealt = zip(filled, _shuffled(position, gathered), strict=True)
        return empty(gathered) | {name: Pile((card,)) for name, card in dealt}


def _shuffled(position: Position, names: Iterable[str]) -> list[Card]:
    gathered = {card for name in names for card in position.piles[name].cards}
    return [card for card in position.shuffles[0] if card in gathered]
