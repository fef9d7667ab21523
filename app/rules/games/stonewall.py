"""Stonewall: six columns, half hidden, and an open reserve of sixteen."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.games.klondike import SPLIT_RUNS
from app.rules.layout import Layout, across, grid
from app.rules.piles import Role
from app.rules.position import FOUNDATIONS, numbered
from app.rules.sources import TOP_CARD, Runs
from app.rules.table import (
    Piles,
    Rows,
    Table,
    suit_foundations,
)
from app.rules.targets import Column
from app.rules.text import Text

COLUMNS = numbered("t", 6)
RESERVE = numbered("r", 16)


class Stonewall(Game):
    id = "stonewall"
    name = pgettext("game", "Stonewall")
    family = Family.KLONDIKE
    aces_go_up = True

    def declare(self) -> Table:
        down_then_up = Rows(Role.TABLEAU, 2, face_down=1)
        return Table(
            piles=(
                suit_foundations(),
                Piles(Role.TABLEAU, 6, Runs(ALTERNATE), Column(ALTERNATE)),
                Piles(Role.RESERVE, 16, gives=TOP_CARD),
            ),
            deal=(*[down_then_up] * 3, Rows(Role.RESERVE)),
        )

    def layouts(self) -> tuple[Layout, ...]:
        upright = (
            *across(FOUNDATIONS, 2, 0),
            *across(COLUMNS, 1, 1.1, "down", 4.4),
            *grid(RESERVE, 0, 5.6, columns=8),
        )
        wide = (
            *grid(RESERVE, 0, 0, columns=4),
            *across(COLUMNS, 4.3, 0, "down", 4),
            *grid(FOUNDATIONS, 10.6, 0, columns=1),
        )
        return upright, wide

    text = Text(
        tagline=_("Sixteen spare cards against a half-hidden wall."),
        readings=(SPLIT_RUNS,),
        tips=(
            _(
                "A reserve card blocks nothing where it is. Play it to a column only as a bridge "
                "for a card that you need to move."
            ),
            _("Aim everything at emptying one column: a space takes whatever is in your way."),
            _("Kings move only to a space or a foundation, so notice early what lies under them."),
        ),
    )
