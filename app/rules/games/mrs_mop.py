"""Mrs Mop: Spider with two full packs, all in sight, and no stock."""

from app.messages import _, pgettext
from app.rules.games.spider import SpiderFamily
from app.rules.packs import TWO_PACKS
from app.rules.piles import Role
from app.rules.table import Rows, Table
from app.rules.text import Text


class MrsMop(SpiderFamily):
    id = "mrs-mop"
    name = pgettext("game", "Mrs Mop")

    def declare(self) -> Table:
        return self.spider_table(TWO_PACKS, 13, Rows(Role.TABLEAU, 8), has_stock=False)

    text = Text(
        tagline=_("Spider with two packs, and every card in sight."),
        tips=(
            _(
                "Nothing is hidden and nothing more is dealt, so plan the first empty column "
                "before you move."
            ),
            _(
                "Choose a suit whose thirteen cards lie near the top, and finish it early to make "
                "room."
            ),
            _(
                "A King can move only to an empty column. Spend a space on one only if that frees "
                "cards you need."
            ),
        ),
    )
