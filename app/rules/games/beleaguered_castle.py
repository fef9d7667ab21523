"""Beleaguered Castle: every card in sight, built in any suit, with no cells."""

from app.messages import _, pgettext
from app.rules.building import ANY_SUIT
from app.rules.cards import DECK
from app.rules.game import Family, Game
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Starters, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text

ROWS_AS_COLUMNS = _(
    "Books lay the cards in eight rows, on both sides of the foundations. We "
    "stand them up as columns, which changes no move."
)


class BeleagueredCastle(Game):
    id = "beleaguered-castle"
    name = pgettext("game", "Beleaguered Castle")
    other_names = ("Laying Siege", "Sham Battle")
    family = Family.FREECELL

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 8, Runs(ANY_SUIT), Column(ANY_SUIT, by_free_space=True))
        return Table(
            piles=(suit_foundations(), columns),
            deal=(Starters(Role.FOUNDATION, DECK[:4]), Rows(Role.TABLEAU, 6)),
        )

    text = Text(
        tagline=_("All in sight, and not a cell to spare."),
        readings=(ROWS_AS_COLUMNS,),
        tips=(
            _(
                "Nearly everything depends on the first empty column. Find the one that is "
                "cheapest to clear."
            ),
            _(
                "Keep the foundations level. A suit that runs ahead takes away cards that you need "
                "to build on."
            ),
            _("About one deal in three cannot be won."),
        ),
    )
