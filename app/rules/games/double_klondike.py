"""Double Klondike: Klondike with two packs and nine columns."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.games.klondike import DRAWING
from app.rules.options import CARDS_DRAWN, DRAW, Option
from app.rules.packs import TWO_PACKS
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToWaste
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import KINGS, Column
from app.rules.text import Text


class DoubleKlondike(Game):
    id = "double-klondike"
    name = pgettext("game", "Double Klondike")
    other_names = ("Double Solitaire",)
    family = Family.KLONDIKE
    known_options = (Option("draw", DRAW, CARDS_DRAWN),)
    aces_go_up = True

    def declare(self) -> Table:
        return Table(
            pack=TWO_PACKS,
            piles=(
                Piles(Role.STOCK),
                Piles(Role.WASTE, gives=TOP_CARD),
                suit_foundations(TWO_PACKS, gives=TOP_CARD),
                Piles(Role.TABLEAU, 9, Runs(ALTERNATE), Column(ALTERNATE, KINGS)),
            ),
            deal=(Rows(Role.TABLEAU, tuple(range(1, 10)), face_down=tuple(range(9))),),
            stock=ToWaste(int(self.options["draw"]), passes=None),
        )

    text = Text(
        tagline=_("Two packs, nine columns, and room to recover."),
        options={
            "draw": DRAWING,
        },
        tips=(
            _(
                "There are 36 face-down cards. Prefer the move that turns one up, in the column "
                "that hides the most."
            ),
            _(
                "When two twins can make the same move, take the one in a column. The one in the "
                "stock comes round again."
            ),
            _(
                "Leave a card in its column while something may need to lie on it. Each rank has "
                "eight cards to house."
            ),
        ),
    )
