"""Baker's Game: FreeCell, built down in suit."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Family, Game
from app.rules.games.freecell import free_cells
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class BakersGame(Game):
    id = "bakers-game"
    name = pgettext("game", "Baker's Game")
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 8, Runs(IN_SUIT), Column(IN_SUIT, by_free_space=True))
        return Table(
            piles=(free_cells(4), suit_foundations(), columns),
            deal=(Rows(Role.TABLEAU, (7, 7, 7, 7, 6, 6, 6, 6)),),
        )

    text = Text(
        tagline=_("FreeCell’s stricter parent, built in suit."),
        tips=(
            _(
                "A card has only one other to lie on, so cells fill fast. Know how a card will "
                "leave before you park it."
            ),
            _("Empty a column early, and start a long run there from a high card."),
            _("About one deal in four cannot be won."),
        ),
    )
