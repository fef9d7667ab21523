"""Westcliff: ten short columns, any card in a space, and one pass through the stock."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToWaste
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class Westcliff(Game):
    id = "westcliff"
    name = pgettext("game", "Westcliff")
    family = Family.KLONDIKE
    aces_go_up = True

    def declare(self) -> Table:
        return Table(
            piles=(
                Piles(Role.STOCK),
                Piles(Role.WASTE, gives=TOP_CARD),
                suit_foundations(),
                Piles(Role.TABLEAU, 10, Runs(ALTERNATE), Column(ALTERNATE)),
            ),
            deal=(Rows(Role.TABLEAU, 3, face_down=2),),
            stock=ToWaste(),
        )

    text = Text(
        tagline=_("A gentle Klondike, with one trip through the stock."),
        tips=(
            _("The columns are short, so empty one early. Any card may use the space."),
            _(
                "Make every useful move before you turn the stock. A card that is covered on the "
                "waste may not come back."
            ),
            _("Fill a space with a high card, which leaves room for a long run."),
        ),
    )
