"""Golf: clear seven columns onto the waste, one rank up or down."""

from app.messages import _, pgettext
from app.rules.game import Family, Game
from app.rules.layout import Layout, Slot, across, waste
from app.rules.options import ACE_WRAPS, NO, YES, Option
from app.rules.piles import STOCK, Role
from app.rules.position import Position, numbered
from app.rules.sources import TOP_CARD
from app.rules.stocks import ToWaste
from app.rules.table import Goal, Piles, Rows, Table
from app.rules.targets import Neighbours
from app.rules.text import Scoring, Text

COLUMNS = numbered("t", 7)
FREE_TO_TURN = _(
    "“Turn the stock when nothing plays” is advice here, not a duty: you may turn "
    "it while a card could be played."
)


class Golf(Game):
    id = "golf"
    name = pgettext("game", "Golf")
    other_names = ("One Foundation",)
    family = Family.CLEARING
    known_options = (
        Option(
            "wrap",
            ACE_WRAPS,
            {"no": NO, "queens": _("No, but Queen on King"), "yes": YES},
            always_named=True,
        ),
    )

    def declare(self) -> Table:
        wrap = self.options["wrap"]
        return Table(
            piles=(
                Piles(Role.TABLEAU, 7, gives=TOP_CARD),
                Piles(Role.STOCK),
                Piles(Role.WASTE, takes=Neighbours(wrap == "yes", queen_on_king=wrap != "no")),
            ),
            deal=(Rows(Role.TABLEAU, 5), Rows(Role.WASTE)),
            stock=ToWaste(),
            goal=Goal.TABLEAU_CLEARED,
        )

    def layouts(self) -> tuple[Layout, ...]:
        columns = across(COLUMNS, 0, 0, "down", 2.2, fanned=5)
        upright = (*columns, Slot("s", 2, 2.4), waste(3.1, 2.4, 3))
        wide = (*columns, Slot("s", 7.4, 1.2), Slot("w", 7.4, 0))
        return upright, wide

    def score(self, position: Position) -> int:
        return super().score(position) + (position.size(STOCK) if self.is_won(position) else 0)

    def scoring(self) -> Scoring:
        rule = _("One point for each card cleared. A win adds one for each card left in the stock.")
        return Scoring((rule,), highest=51)

    text = Text(
        tagline=_("One up, one down. A round takes two minutes."),
        options={
            "wrap": _(
                "With “No”, nothing goes on a King. The second choice lets a Queen go on a King. "
                "With “Yes”, King and Ace also go on each other."
            ),
        },
        readings=(FREE_TO_TURN,),
        tips=(
            _(
                "Trace a whole chain before you start it. Turning back, as in 6, 7, 6, 5, often "
                "makes it longer."
            ),
            _(
                "A King leaves only on a Queen, and an Ace only on a Two, unless Ace wraps to "
                "King. Save enough Queens and Twos."
            ),
            _(
                "Take from the tallest columns, so that you still have several cards to choose "
                "from at the end."
            ),
        ),
    )
