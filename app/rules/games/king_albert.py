"""King Albert: nine open columns, and a reserve of seven cards."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class KingAlbert(Game):
    id = "king-albert"
    name = pgettext("game", "King Albert")
    other_names = ("Idiot's Delight",)
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        return Table(
            piles=(
                suit_foundations(gives=TOP_CARD),
                Piles(Role.TABLEAU, 9, Runs(ALTERNATE), Column(ALTERNATE, by_free_space=True)),
                Piles(Role.RESERVE, 7, gives=TOP_CARD),
            ),
            deal=(Rows(Role.TABLEAU, tuple(range(1, 10))), Rows(Role.RESERVE)),
        )

    text = Text(
        tagline=_("Nine open columns, and seven cards in reserve."),
        tips=(
            _(
                "The first column has one card and the second two. Empty them early, and keep a "
                "space if you can."
            ),
            _(
                "A reserve card is in nobody’s way. Bring it to a column only when another card "
                "needs to lie on it."
            ),
            _("Find the Aces and Twos in the long columns, and count what must move to free them."),
        ),
    )
