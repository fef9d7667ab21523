"""Streets and Alleys: Beleaguered Castle, with the Aces dealt among the rest."""

from app.messages import _, pgettext
from app.rules.building import ANY_SUIT
from app.rules.game import Family, Game
from app.rules.games.beleaguered_castle import ROWS_AS_COLUMNS
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class StreetsAndAlleys(Game):
    id = "streets-and-alleys"
    name = pgettext("game", "Streets and Alleys")
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 8, Runs(ANY_SUIT), Column(ANY_SUIT, by_free_space=True))
        return Table(
            piles=(suit_foundations(), columns),
            deal=(Rows(Role.TABLEAU, (7, 7, 7, 7, 6, 6, 6, 6)),),
        )

    text = Text(
        tagline=_("Beleaguered Castle, with the Aces still to find."),
        readings=(ROWS_AS_COLUMNS,),
        tips=(
            _("Look for the Aces first, and for the column that is cheapest to empty."),
            _(
                "Fill a space only if you can empty it again, or to start a long run from a high "
                "card."
            ),
            _("About half of all deals cannot be won."),
        ),
    )
