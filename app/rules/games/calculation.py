"""Calculation: four foundations that count up by ones, twos, threes and fours."""

from app.messages import _, pgettext
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD
from app.rules.stocks import FaceUp
from app.rules.table import FirstOfRanks, Piles, Table
from app.rules.targets import Foundation, Space
from app.rules.text import Text

STEPS = (1, 2, 3, 4)


class Calculation(Game):
    id = "calculation"
    name = pgettext("game", "Calculation")
    other_names = ("Broken Intervals",)

    def declare(self) -> Table:
        barred = _("Only the stock's top card can go on a column.")
        column = Space(size=None, only_from=Role.STOCK, when_barred=barred)
        return Table(
            piles=(
                Piles(Role.STOCK, gives=TOP_CARD),
                Piles(Role.FOUNDATION, 4, takes=tuple(Foundation(None, step=n) for n in STEPS)),
                Piles(Role.TABLEAU, 4, TOP_CARD, column),
            ),
            deal=(FirstOfRanks(Role.FOUNDATION, STEPS),),
            stock=FaceUp(),
        )

    text = Text(
        tagline=_("Count by ones, twos, threes and fours."),
        tips=(
            _(
                "Every foundation ends with a King. Keep one column for the Kings, or they will "
                "bury cards that you need."
            ),
            _(
                "Put a card on one that will be wanted after it. Best of all, lay a foundation’s "
                "order backwards."
            ),
            _(
                "When two foundations want a card, choose the one whose next cards are waiting on "
                "top of the columns."
            ),
        ),
    )
