"""Florentine: a cross of five piles, with a foundation in each corner."""

from app.rules.building import ANY_SUIT
from app.rules.cards import SUITS, Cards
from app.rules.game import Game
from app.rules.layout import Layout, Slot
from app.rules.moves import Play
from app.rules.options import Option
from app.rules.position import FOUNDATIONS, Position, empty, numbered, row_by_row, stock_of
from app.rules.sources import TOP_CARD
from app.rules.stocks import ToWaste
from app.rules.targets import SUIT_FOUNDATIONS, Column, Space

ARMS = numbered("t", 4)
_CORNERS = ((0, 0), (2, 0), (0, 2), (2, 2))


class Florentine(Game):
    id = "florentine"
    name = "Florentine"
    known_options = (Option("passes", "Passes", {"1": "One", "2": "Two"}),)
    interchangeable = (ARMS,)

    def set_up(self) -> None:
        self.stock = ToWaste(passes=int(self.options["passes"]))
        self.order = ANY_SUIT
        self.sources = dict.fromkeys((*ARMS, "r1", "w"), TOP_CARD)
        self.targets = {
            **SUIT_FOUNDATIONS,
            **dict.fromkeys(ARMS, Column(ANY_SUIT)),
            "r1": Space("The centre is never built on."),
        }

    def layouts(self) -> tuple[Layout, ...]:
        def cross(left: float) -> Layout:
            corners = zip(FOUNDATIONS, _CORNERS, strict=True)
            arms = zip(ARMS, ((1, 0), (0, 1), (2, 1), (1, 2)), strict=True)
            return (
                *(Slot(name, left + 1.2 * x, 1.05 * y) for name, (x, y) in corners),
                *(Slot(name, left + 1.2 * x, 1.05 * y, "peek") for name, (x, y) in arms),
                Slot("r1", left + 1.2, 1.05),
            )

        upright = (*cross(0), Slot("s", 0.65, 3.35), Slot("w", 1.75, 3.35))
        wide = (Slot("s", 0, 1.05), Slot("w", 1.1, 1.05), *cross(2.8))
        return upright, wide

    def arrange(self, position: Position) -> dict[str, str]:
        # The foundation that the deal started is shown in the top left corner.
        first = FOUNDATIONS[position.first_suit]
        return {first: "f1", "f1": first} if first != "f1" else {}

    def deal(self, deck: Cards) -> Position:
        starter = deck[5]
        suit = SUITS.index(starter.suit)
        piles = {"s": stock_of(deck[6:]), **empty(("w", *FOUNDATIONS))}
        piles |= row_by_row((*ARMS, "r1", FOUNDATIONS[suit]), deck[:6])
        return Position(piles, base=starter.rank, first_suit=suit)

    def veto(self, position: Position, play: Play) -> str | None:
        source, target, *_ = play.shifts[0]
        if target == "r1" and source != "w":
            return "The centre is filled only from the waste."
        return None
