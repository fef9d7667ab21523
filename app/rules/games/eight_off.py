"""Eight Off: eight cells, columns built in suit, and only Kings in a space."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Family, Game
from app.rules.games.freecell import free_cells
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import KINGS, Column
from app.rules.text import Text


class EightOff(Game):
    id = "eight-off"
    name = pgettext("game", "Eight Off")
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 8, Runs(IN_SUIT), Column(IN_SUIT, KINGS, by_free_space=True))
        return Table(
            piles=(free_cells(8), suit_foundations(), columns),
            deal=(Rows(Role.TABLEAU, 6), Rows(Role.CELL, (1, 1, 1, 1))),
        )

    text = Text(
        tagline=_("Eight cells, and nearly every deal comes out."),
        tips=(
            _("Keep two or three cells empty, or runs cannot move."),
            _(
                "An empty column is of no use without a King. Do not spend cells on making one too "
                "soon."
            ),
            _(
                "Look for a card that lies on a lower one of its own suit. It will have to move "
                "before that suit can go up."
            ),
        ),
    )
