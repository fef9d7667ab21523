"""Gaps: slide the cards of four rows into order, with two shuffled redeals."""

from app.messages import _, pgettext
from app.rules.cards import ACE
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD
from app.rules.stocks import ShuffledRows
from app.rules.table import Discard, Goal, Piles, Rows, Table
from app.rules.targets import Place
from app.rules.text import Text


class Gaps(Game):
    id = "gaps"
    name = pgettext("game", "Gaps")
    other_names = ("Montana", "Addiction", "Spaces")

    def declare(self) -> Table:
        places = Piles(Role.TABLEAU, 52, TOP_CARD, Place())
        return Table(
            piles=(places, Piles(Role.DISCARD)),
            deal=(Rows(Role.TABLEAU), Discard(ACE)),
            stock=ShuffledRows(places.names, redeals=2),
            goal=Goal.ROWS_IN_ORDER,
        )

    text = Text(
        tagline=_("Slide four rows into order, one gap at a time."),
        tips=(
            _(
                "Each move opens a new place. Follow the chain in your head, and avoid one that "
                "ends to the right of a King."
            ),
            _("To move a King out of the way, empty the place to the right of its Queen."),
            _("Cards in order stay through a redeal, so make the rows as long as you can first."),
        ),
    )
