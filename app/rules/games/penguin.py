"""Penguin, by David Parlett: seven cells, and foundations that start from the first card's rank."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Family, Game
from app.rules.games.freecell import free_cells
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import BaseCard, Piles, Rows, Table, suit_foundations
from app.rules.targets import BELOW_BASE, Column
from app.rules.text import Text


class Penguin(Game):
    id = "penguin"
    name = pgettext("game", "Penguin")
    family = Family.FREECELL

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 7, Runs(IN_SUIT), Column(IN_SUIT, BELOW_BASE))
        return Table(
            piles=(free_cells(7), suit_foundations(), columns),
            deal=(BaseCard(0, all_suits=True, stays=True), Rows(Role.TABLEAU, 7)),
        )

    text = Text(
        tagline=_("David Parlett’s game of seven cells and one buried card."),
        tips=(
            _(
                "One suit cannot start until you have dug through the whole first column. Begin "
                "there."
            ),
            _(
                "Find the four cards of the rank below the base. Only they can use an empty "
                "column, and they go up last."
            ),
            _(
                "A run of any length moves at once, so build long ones and save the cells for "
                "single cards."
            ),
        ),
    )
