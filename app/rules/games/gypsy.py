"""Gypsy: two packs built in alternating colours, with a stock that deals to the columns."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.packs import TWO_PACKS
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToColumns
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class Gypsy(Game):
    id = "gypsy"
    name = pgettext("game", "Gypsy")
    family = Family.KLONDIKE
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 8, Runs(ALTERNATE), Column(ALTERNATE))
        return Table(
            pack=TWO_PACKS,
            piles=(Piles(Role.STOCK), suit_foundations(TWO_PACKS, gives=TOP_CARD), columns),
            deal=(Rows(Role.TABLEAU, 3, face_down=2),),
            stock=ToColumns(columns.names),
        )

    text = Text(
        tagline=_("Two packs, and every deal covers your work."),
        tips=(
            _("Turn up all the cards that you can before you deal. Each deal covers every column."),
            _("Keep an empty column for sorting, and move a King there just before you deal."),
            _(
                "Send low cards up before a deal buries them. You can fetch one back if you need "
                "to build on it."
            ),
        ),
    )
