"""Canfield: a reserve of thirteen, and foundations that start from any rank."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.games.klondike import DRAWING, SPLIT_RUNS
from app.rules.layout import Layout, Slot, across, grid, waste
from app.rules.options import CARDS_DRAWN, DRAW, Option, choice
from app.rules.piles import Role
from app.rules.position import (
    FOUNDATIONS,
    numbered,
)
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToWaste
from app.rules.table import (
    BaseCard,
    BaseChosen,
    DealStep,
    Piles,
    Rows,
    Table,
    suit_foundations,
)
from app.rules.targets import Column
from app.rules.text import Text

COLUMNS = numbered("t", 4)
_STARTS: dict[str, DealStep] = {
    "dealt": BaseCard(13),
    "all": BaseCard(13, all_suits=True),
    "choose": BaseChosen(),
}
NOTHING_ON_BASE = _(
    "A card of the base rank belongs on a foundation, so nothing is built on it, "
    "just as nothing goes on an Ace in other games."
)


class Canfield(Game):
    id = "canfield"
    name = pgettext("game", "Canfield")
    other_names = ("Demon", "Fascination", "Thirteen")
    family = Family.KLONDIKE
    known_options = (
        Option("draw", DRAW, choice(CARDS_DRAWN, "3", "1"), always_named=True),
        Option(
            "start",
            pgettext("option", "Base rank"),
            {
                "dealt": pgettext("base rank", "One dealt"),
                "all": pgettext("base rank", "All four"),
                "choose": pgettext("base rank", "Choose"),
            },
            always_named=True,
            advanced=True,
        ),
        Option(
            "reserve",
            pgettext("option", "Reserve"),
            {
                "first": pgettext("reserve", "Must be played"),
                "free": pgettext("reserve", "Free choice"),
            },
            always_named=True,
            advanced=True,
        ),
    )

    @property
    def draws(self) -> int:
        return int(self.options["draw"])

    @property
    def reserve_first(self) -> bool:
        return self.options["reserve"] == "first"

    def declare(self) -> Table:
        return Table(
            piles=(
                Piles(Role.STOCK),
                Piles(Role.WASTE, gives=TOP_CARD),
                suit_foundations(),
                Piles(Role.RESERVE, gives=TOP_CARD, forced=self.reserve_first),
                Piles(
                    Role.TABLEAU, 4, Runs(ALTERNATE), Column(ALTERNATE), refilled_from=Role.RESERVE
                ),
            ),
            deal=(
                _STARTS[self.options["start"]],
                Rows(Role.RESERVE, 13, face_down=12),
                Rows(Role.TABLEAU),
            ),
            stock=ToWaste(self.draws, passes=None),
        )

    def layouts(self) -> tuple[Layout, ...]:
        hand = (Slot("s", 0, 0), waste(1, 0, self.draws), Slot("r1", 0.5, 1.2))
        square = (*hand, *across(FOUNDATIONS, 3.1, 0), *across(COLUMNS, 3.1, 1.1, "down", 3))
        upright = (
            *across(FOUNDATIONS, 1.2, 0),
            Slot("r1", 0, 1.1),
            *across(COLUMNS, 1.2, 1.1, "down", 3),
            Slot("s", 4.2, 4.2),
            waste(3.1 - (self.draws - 1) / 2, 4.2, self.draws),
        )
        wide = (*hand, *across(COLUMNS, 3.1, 0, "down", 3.2), *grid(FOUNDATIONS, 7.3, 0, columns=2))
        return square, upright, wide

    text = Text(
        tagline=_("The casino game, with a reserve of thirteen."),
        options={
            "draw": DRAWING,
            "start": _(
                "With “One dealt”, one card starts a foundation and sets the base rank. “All four” "
                "starts every foundation with that rank. With “Choose”, your first move sends one "
                "of the four column cards to a foundation to set the base."
            ),
            "reserve": _(
                "“Must be played” bars the stock while the reserve’s top card has a move. “Free "
                "choice” lifts that duty."
            ),
        },
        readings=(
            SPLIT_RUNS,
            NOTHING_ON_BASE,
            _("Playing the reserve before the stock is a rule here, with an option to lift it."),
        ),
        tips=(
            _("The game is won or lost in the reserve. Prefer any move that takes a card from it."),
            _("Moving a whole column onto another brings in a reserve card for nothing."),
            _(
                "Drawing three, go through the stock once to see what is there. Taking one card "
                "shifts every later group on the next pass."
            ),
        ),
    )
