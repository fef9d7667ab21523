"""Dozen't Matter (Grandfather's Clock): build twelve foundations up to their hours."""

from app.rules.building import ALTERNATE, ANY_SUIT
from app.rules.cards import CARDS, SUIT_SYMBOLS, Card, Cards, rank_index
from app.rules.game import Game
from app.rules.layout import Layout, Mark, Slot, across
from app.rules.options import Option
from app.rules.position import Position, numbered, row_by_row
from app.rules.sources import TOP_CARD
from app.rules.targets import Column, Foundation

COLUMNS = numbered("t", 8)
HOURS = numbered("f", 12)
STARTERS = tuple(CARDS[text] for text in "TS JH QC KD 2S 3H 4C 5D 6S 7H 8C 9D".split())  # noqa: SIM905
CLOCK = {
    name: Foundation(card.suit, size=(hour - card.rank) % 13 + 1)
    for hour, (name, card) in enumerate(zip(HOURS, STARTERS, strict=True), start=1)
}
# One o'clock to twelve, on a face five cards wide and four high.
_FACE = [(3, 0.15), (4, 0.5), (4.2, 1.5), (4, 2.5), (3, 2.85), (2, 3)]
_FACE += [(4 - x, 3 - y) for x, y in _FACE]


class Dozen(Game):
    id = "dozen"
    name = "Dozen't Matter"
    known_options = (Option("build", "Build", {"any": "Any suit", "alternate": "Red on black"}),)
    interchangeable = (COLUMNS,)

    def set_up(self) -> None:
        self.order = ANY_SUIT if self.options["build"] == "any" else ALTERNATE
        self.sources = dict.fromkeys(COLUMNS, TOP_CARD)
        self.targets = {**CLOCK, **dict.fromkeys(COLUMNS, Column(self.order))}

    def layouts(self) -> tuple[Layout, ...]:
        def clock(left: float, stretch: float) -> Layout:
            face = zip(HOURS, _FACE, strict=True)
            return tuple(Slot(name, left + x, stretch * y, rigid=True) for name, (x, y) in face)

        upright = clock(1.5, 1) + across(COLUMNS, 0, 4.2, "down", 3)
        wide = clock(0.2, 1.12) + across(COLUMNS, 5.55, 0, "down", 4.4)
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        rest = tuple(card for card in deck if card not in STARTERS)
        return Position(row_by_row(HOURS, STARTERS) | row_by_row(COLUMNS, rest))

    def foundation_for(self, position: Position, card: Card) -> str:
        return next(
            name
            for (name, foundation), first in zip(CLOCK.items(), STARTERS, strict=True)
            if card.suit == first.suit and (card.rank - first.rank) % 13 < foundation.size
        )

    def marks(self, position: Position) -> dict[str, Mark]:
        return {
            name: Mark(
                f"to {rank_index(hour)}{SUIT_SYMBOLS[foundation.suit]}",
                "closed" if position.size(name) == foundation.size else "caption",
            )
            for hour, (name, foundation) in enumerate(CLOCK.items(), start=1)
        }
