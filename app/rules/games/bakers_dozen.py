"""Baker's Dozen: thirteen open columns, with the Kings at the bottom."""

from app.messages import _, pgettext
from app.rules.building import ANY_SUIT
from app.rules.cards import KING, NO_CARD
from app.rules.game import Family, Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD
from app.rules.table import Piles, Rows, Sink, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class BakersDozen(Game):
    id = "bakers-dozen"
    name = pgettext("game", "Baker's Dozen")
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 13, TOP_CARD, Column(ANY_SUIT, NO_CARD))
        return Table(piles=(suit_foundations(), columns), deal=(Rows(Role.TABLEAU, 4), Sink(KING)))

    text = Text(
        tagline=_("Thirteen open columns, with the Kings out of the way."),
        tips=(
            _(
                "An empty column is lost for good. Keep its last card to build on, for as long as "
                "you can."
            ),
            _(
                "Before you put a card on a column, check that no lower card of its suit lies "
                "there."
            ),
            _(
                "Queens can move only onto Kings, which lie at the bottom. Notice early what each "
                "Queen covers."
            ),
        ),
    )
