"""What `draw` and `redeal` do."""

from dataclasses import dataclass

from app.rules.cards import Cards
from app.rules.moves import Play, Shift, Turn
from app.rules.position import Position


class Stock:
    """No stock at all. The two methods answer with the play, or with why there is none."""

    gathers_tableau = False

    def draw(self, position: Position) -> Play | str:
        return "This game has no stock to draw from."

    def redeal(self, position: Position) -> Play | str:
        return "This game has no redeal."


@dataclass(frozen=True)
class ToWaste(Stock):
    """Turns cards onto the waste. `passes` counts the first trip; None is unlimited."""

    cards: int = 1
    passes: int | None = 1

    def has_pass_left(self, position: Position) -> bool:
        return self.passes is None or position.redeals + 1 < self.passes

    def coming(self, position: Position) -> Cards:
        """The cards that turning the stock, and nothing else, brings to the top of the waste."""
        rest = position.piles["s"].cards[::-1]
        again = position.piles["w"].cards + rest if self.has_pass_left(position) else ()
        step = self.cards
        return rest[step - 1 :: step] + rest[-1:] + again[step - 1 :: step] + again[-1:]

    def draw(self, position: Position) -> Play | str:
        left = len(position.piles["s"].cards)
        if not left:
            return "The stock is empty."
        return Play(Turn.DRAW, (Shift("s", "w", min(left, self.cards), turned=True),))

    def redeal(self, position: Position) -> Play | str:
        if self.passes == 1:
            return super().redeal(position)
        if not self.has_pass_left(position):
            return "There is no pass through the stock left."
        if position.piles["s"].cards:
            return "Draw the rest of the stock before you turn the waste over."
        if not position.piles["w"].cards:
            return "There is no waste to turn over."
        return Play(Turn.REDEAL, (Shift("w", "s", position.size("w"), turned=True),))


@dataclass(frozen=True)
class ToColumns(Stock):
    """Deals one card to each of these columns."""

    columns: tuple[str, ...]

    def draw(self, position: Position) -> Play | str:
        if not position.piles["s"].cards:
            return "The stock is empty."
        return Play(Turn.DRAW, tuple(Shift("s", column) for column in self.columns))
