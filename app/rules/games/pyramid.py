"""Pyramid: take cards away in pairs that add up to 13."""

from itertools import pairwise

from app.messages import _, pgettext
from app.rules.game import Family, Game
from app.rules.games.golf import FREE_TO_TURN
from app.rules.layout import Layout, Mark, Slot, overlapping
from app.rules.options import (
    PASS_COUNTS,
    PASSES,
    Option,
    Preset,
    choice,
)
from app.rules.piles import DISCARD, Role
from app.rules.position import Position, numbered
from app.rules.sources import TOP_CARD, Uncovered
from app.rules.stocks import ToWaste
from app.rules.table import Goal, Piles, Rows, Table
from app.rules.targets import Pairs
from app.rules.text import Scoring, Text

PLACES = numbered("t", 28)
_ROWS = [PLACES[row * (row + 1) // 2 :][: row + 1] for row in range(7)]
PYRAMID = Uncovered(
    {
        name: (below[index], below[index + 1])
        for row, below in pairwise(_ROWS)
        for index, name in enumerate(row)
    }
)


class Pyramid(Game):
    id = "pyramid"
    name = pgettext("game", "Pyramid")
    other_names = ("Pile of 28", "Solitaire 13")
    family = Family.CLEARING
    featured = 4
    known_options = (
        Option(
            "goal",
            pgettext("option: what must be cleared", "Clear"),
            {
                "all": pgettext("to clear", "All 52 cards"),
                "pyramid": pgettext("to clear", "The pyramid"),
            },
            always_named=True,
        ),
        Option("passes", PASSES, choice(PASS_COUNTS, "3", "1"), always_named=True),
    )
    presets = (
        Preset(pgettext("preset", "Classic"), {}),
        Preset(pgettext("preset", "One pass"), {"goal": "pyramid", "passes": "1"}),
        Preset(pgettext("preset", "Relaxed"), {"goal": "pyramid"}),
    )

    @property
    def passes(self) -> int:
        return int(self.options["passes"])

    def declare(self) -> Table:
        return Table(
            piles=(
                Piles(Role.TABLEAU, 28, gives=PYRAMID),
                Piles(Role.STOCK, gives=TOP_CARD),
                Piles(Role.WASTE, gives=TOP_CARD),
                Piles(Role.DISCARD, takes=Pairs()),
            ),
            deal=(Rows(Role.TABLEAU),),
            stock=ToWaste(passes=self.passes),
            goal=Goal.DISCARDED if self.options["goal"] == "all" else Goal.TABLEAU_CLEARED,
        )

    def layouts(self) -> tuple[Layout, ...]:
        def hand(x: float, y: float) -> Layout:
            return Slot("s", x, y, room=2.15, handle=True), Slot("w", x + 2.15, y)

        rows = [[3 - row / 2 + index for index in range(row + 1)] for row in range(7)]
        steep = overlapping(PLACES, rows, 0.56)
        flat = overlapping(PLACES, [[x + 1 for x in row] for row in rows], 0.5)
        upright = (*steep, *hand(1.4, 4.7), Slot("x", 6, 4.7))
        wide = (*flat, *hand(0, 0), Slot("x", 7.5, 0))
        return upright, wide

    def score(self, position: Position) -> int:
        if self.is_won(position):
            return 52 + 10 * (self.passes - 1 - position.redeals)
        return position.size(DISCARD)

    def marks(self, position: Position) -> dict[str, Mark]:
        return {
            name: Mark(state="covered") for name in PLACES if PYRAMID.is_covered(position, name)
        }

    def scoring(self) -> Scoring:
        rule = _(
            "One point for each card cleared. A win scores 52, plus 10 for each redeal that you "
            "did not use."
        )
        return Scoring((rule,), highest=52 + 10 * (self.passes - 1))

    text = Text(
        tagline=_("Take it apart in pairs that make thirteen."),
        options={
            "goal": _("What must go for a win: all 52 cards, or only the pyramid."),
            "passes": _("Go through the stock three times, or once."),
        },
        readings=(FREE_TO_TURN,),
        tips=(
            _("Remove Kings at once. They cost nothing."),
            _("Prefer a pair inside the pyramid to one that uses the stock."),
            _(
                "A card can never pair with one that lies under it or over it. Count the partners "
                "that it has left before you spend one."
            ),
        ),
    )
