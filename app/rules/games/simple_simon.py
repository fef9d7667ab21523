"""Simple Simon: Spider with one pack, all in sight, and no stock."""

from app.messages import _, pgettext
from app.rules.games.spider import SpiderFamily
from app.rules.packs import ONE_PACK
from app.rules.piles import Role
from app.rules.table import Rows, Table
from app.rules.text import Text


class SimpleSimon(SpiderFamily):
    id = "simple-simon"
    name = pgettext("game", "Simple Simon")

    def declare(self) -> Table:
        deal = Rows(Role.TABLEAU, (8, 8, 8, 7, 6, 5, 4, 3, 2, 1))
        return self.spider_table(ONE_PACK, 10, deal, has_stock=False)

    text = Text(
        tagline=_("Spider with every card in sight."),
        tips=(
            _(
                "Look before you move. Most deals can be won, and many are lost in the first ten "
                "moves."
            ),
            _(
                "Empty the short columns on the right first, and fill a space only if you can get "
                "it back."
            ),
            _("Finish one suit early. With thirteen cards gone, the rest have room."),
        ),
    )
