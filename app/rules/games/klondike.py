"""Klondike: seven columns, a stock turned in ones or threes."""

from app.messages import _, pgettext, sentences
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.layout import Layout, Slot, across, grid, waste
from app.rules.moves import Play, Turn
from app.rules.options import (
    CARDS_DRAWN,
    DRAW,
    PASS_COUNTS,
    PASSES,
    SCORING,
    Option,
    Preset,
    choice,
)
from app.rules.piles import WASTE, Role
from app.rules.position import FOUNDATIONS, Position, numbered
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToWaste
from app.rules.table import (
    Piles,
    Rows,
    Table,
    suit_foundations,
)
from app.rules.targets import KINGS, Column
from app.rules.text import Scoring, Text

COLUMNS = numbered("t", 7)
STAIRCASE = Rows(Role.TABLEAU, (1, 2, 3, 4, 5, 6, 7), face_down=(0, 1, 2, 3, 4, 5, 6))
DRAWING = _("Turn one card at a time, or three.")
SPLIT_RUNS = _(
    "Some books let only a “complete sequence” move. We take that to be any run that "
    "reaches the top of its column, so you may split a run."
)
_VEGAS = _("Vegas scoring starts at −52 and pays 5 for each card on the foundations.")


class Klondike(Game):
    id = "klondike"
    name = pgettext("game", "Klondike")
    # Translators: What else people call Klondike, and would search for.
    other_names = (
        pgettext("other name", "Solitaire"),
        "Patience",
        "Classic Solitaire",
        "Vegas Solitaire",
    )
    family = Family.KLONDIKE
    featured = 1
    known_options = (
        Option("draw", DRAW, CARDS_DRAWN, always_named=True),
        Option(
            "passes",
            PASSES,
            choice(PASS_COUNTS, "unlimited", "1", "3"),
            always_named=True,
            advanced=True,
        ),
        Option(
            "scoring",
            SCORING,
            {"standard": pgettext("scoring", "Standard"), "vegas": pgettext("scoring", "Vegas")},
            always_named=True,
            advanced=True,
        ),
    )
    presets = (
        Preset(pgettext("preset", "Draw 1"), {}),
        Preset(pgettext("preset", "Draw 3"), {"draw": "3"}),
        Preset(pgettext("preset", "Vegas"), {"draw": "3", "passes": "3", "scoring": "vegas"}),
    )
    aces_go_up = True

    @property
    def draws(self) -> int:
        return int(self.options["draw"])

    def declare(self) -> Table:
        passes = self.options["passes"]
        return Table(
            piles=(
                Piles(Role.STOCK),
                Piles(Role.WASTE, gives=TOP_CARD),
                suit_foundations(gives=TOP_CARD),
                Piles(Role.TABLEAU, 7, Runs(ALTERNATE), Column(ALTERNATE, KINGS)),
            ),
            deal=(STAIRCASE,),
            stock=ToWaste(self.draws, None if passes == "unlimited" else int(passes)),
        )

    def layouts(self) -> tuple[Layout, ...]:
        upright = (
            Slot("s", 0, 0),
            waste(1, 0, self.draws),
            *across(FOUNDATIONS, 3, 0),
            *across(COLUMNS, 0, 1.1, "down", 3.2),
        )
        wide = (
            Slot("s", 0, 0),
            waste(0, 1.05, self.draws, "down"),
            *across(COLUMNS, 1.2, 0, "down", 4),
            *grid(FOUNDATIONS, 8.4, 0, columns=1),
        )
        return upright, wide

    def count_points(self, before: Position, play: Play, after: Position) -> Position:
        source, target, *_ = play.shifts[0]
        if play.move is Turn.DRAW:
            return after
        if play.move is Turn.REDEAL:
            points = -100 if self.draws == 1 else -20 if after.redeals >= 4 else 0
        elif target in FOUNDATIONS:
            points = 10
        else:
            points = -15 if source in FOUNDATIONS else 5 if source == WASTE else 0
        if after.piles[source].down != before.piles[source].down:
            points += 5
        return after._replace(points=after.points + points)

    def score(self, position: Position) -> int:
        if self.options["scoring"] == "vegas":
            return 5 * self.home_count(position) - 52
        return max(position.points, 0)

    def points_owed(self, position: Position) -> int:
        return 0 if self.options["scoring"] == "vegas" else max(-position.points, 0)

    def scoring(self) -> Scoring:
        if self.options["scoring"] == "vegas":
            return Scoring((_VEGAS,), highest=208)
        rows = (
            (_("A card to a foundation"), "+10"),
            (_("From the waste to a column"), "+5"),
            (_("A column’s card turned up"), "+5"),
            (_("From a foundation to a column"), "−15"),
            (_("Each redeal, drawing one"), "−100"),
            (_("The fourth and each later redeal, drawing three"), "−20"),
        )
        debt = _(
            "If a redeal costs more than you have, your score is 0 and the table shows what you "
            "owe. Your next points pay that off first."
        )
        return Scoring((debt,), highest=745, rows=rows)

    text = Text(
        tagline=_("The one that everybody calls Solitaire."),
        options={
            "draw": DRAWING,
            "passes": _(
                "How often you may go through the stock, the first time included: without limit, "
                "once or three times."
            ),
            "scoring": sentences(_("Standard scoring pays for each useful move."), _VEGAS),
        },
        readings=(SPLIT_RUNS,),
        tips=(
            _(
                "Turn up face-down cards before anything else. Given a choice, dig in the column "
                "that hides the most."
            ),
            _(
                "Empty a column only when a King is ready for it, and pick the King whose colour "
                "suits the Queen that you need to move."
            ),
            _(
                "Aces and Twos can always go up. Keep higher cards down while something may still "
                "need to lie on them."
            ),
            _(
                "Drawing three, each card that you take from the waste shifts every later group on "
                "the next pass."
            ),
        ),
    )
