"""Seahaven Towers: ten short columns built in suit, and only Kings in a space."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Family, Game
from app.rules.games.freecell import free_cells
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import KINGS, Column
from app.rules.text import Text


class Seahaven(Game):
    id = "seahaven"
    name = pgettext("game", "Seahaven Towers")
    other_names = ("Towers",)
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 10, Runs(IN_SUIT), Column(IN_SUIT, KINGS, by_free_space=True))
        return Table(
            piles=(free_cells(4), suit_foundations(), columns),
            deal=(Rows(Role.TABLEAU, 5), Rows(Role.CELL, (1, 1))),
        )

    text = Text(
        tagline=_("Ten short columns, and four precious cells."),
        tips=(
            _(
                "Plan each series of moves so that it ends with as many empty cells as it began "
                "with."
            ),
            _(
                "Build a run longer than five cards only on a King, or on a card that covers "
                "nothing you need. It can never move as a whole."
            ),
            _("Kings in empty columns give every other card of their suit a home."),
        ),
    )
