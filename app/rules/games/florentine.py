"""Florentine: a cross of five piles, with a foundation in each corner."""

from app.messages import _, pgettext
from app.rules.building import ANY_SUIT
from app.rules.cards import SUITS, Cards
from app.rules.game import Game
from app.rules.games.canfield import NOTHING_ON_BASE
from app.rules.layout import Layout, Slot
from app.rules.options import PASS_COUNTS, PASSES, Option, choice
from app.rules.piles import Role
from app.rules.position import FOUNDATIONS, Position, numbered
from app.rules.sources import TOP_CARD
from app.rules.stocks import ToWaste
from app.rules.table import (
    BaseCard,
    Piles,
    Rows,
    Table,
    suit_foundations,
)
from app.rules.targets import Column, Space
from app.rules.text import Text

ARMS = numbered("t", 4)
_CORNERS = ((0, 0), (2, 0), (0, 2), (2, 2))


class Florentine(Game):
    id = "florentine"
    name = pgettext("game", "Florentine")
    other_names = ("Four Seasons", "Vanishing Cross")
    known_options = (Option("passes", PASSES, choice(PASS_COUNTS, "1", "2"), always_named=True),)

    def declare(self) -> Table:
        centre = Space(
            _("The centre is never built on."),
            only_from=Role.WASTE,
            when_barred=_("The centre is filled only from the waste."),
        )
        return Table(
            piles=(
                Piles(Role.STOCK),
                Piles(Role.WASTE, gives=TOP_CARD),
                suit_foundations(),
                Piles(Role.TABLEAU, 4, TOP_CARD, Column(ANY_SUIT)),
                Piles(Role.RESERVE, 1, TOP_CARD, centre),
            ),
            deal=(Rows(Role.TABLEAU), Rows(Role.RESERVE), BaseCard(5)),
            stock=ToWaste(passes=int(self.options["passes"])),
        )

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
        return super().deal(deck)._replace(first_suit=SUITS.index(deck[5].suit))

    text = Text(
        tagline=_("A small cross, and little room for error."),
        goal=_(
            "The table is a cross: the tableau is its four arms, the reserve its centre, and "
            "the foundations lie in its corners."
        ),
        deal=_("The foundation that the deal starts lies in the top left corner."),
        options={
            "passes": _("Go through the stock once, or twice in the same order."),
        },
        readings=(NOTHING_ON_BASE,),
        tips=(
            _(
                "Work out which rank comes last: the one just below the base. Those cards make the "
                "best bottoms for the arms."
            ),
            _(
                "Join arms together to make spaces, and keep a space for a card that you will soon "
                "need."
            ),
            _("Put a card in the centre only if it will leave again soon."),
        ),
    )
