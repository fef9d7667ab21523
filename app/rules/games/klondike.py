"""Klondike: seven columns, a stock turned in ones or threes."""

from app.messages import pgettext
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

COLUMNS = numbered("t", 7)
STAIRCASE = Rows(Role.TABLEAU, (1, 2, 3, 4, 5, 6, 7), face_down=(0, 1, 2, 3, 4, 5, 6))


class Klondike(Game):
    id = "klondike"
    name = pgettext("game", "Klondike")
    # Translators: What else people call Klondike, and would search for.
    other_names = (pgettext("other name", "Solitaire"), "Patience", "Classic Solitaire", "Vegas")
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
