"""Easthaven: Klondike's building, with a stock that deals to the columns."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToColumns
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class Easthaven(Game):
    id = "easthaven"
    name = pgettext("game", "Easthaven")
    family = Family.KLONDIKE
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 7, Runs(ALTERNATE), Column(ALTERNATE))
        return Table(
            piles=(Piles(Role.STOCK), suit_foundations(gives=TOP_CARD), columns),
            deal=(Rows(Role.TABLEAU, 3, face_down=2),),
            stock=ToColumns(columns.names),
        )

    text = Text(
        tagline=_("Klondike’s building, with Spider’s deals."),
        tips=(
            _("Make every useful move before you deal, since a deal covers all seven columns."),
            _("Send low cards up before a deal can bury them."),
            _(
                "Move a King to an empty column when you can. Anywhere else it blocks the cards "
                "under it."
            ),
        ),
    )
