"""Simple Simon: Spider with one pack, all in sight, and no stock."""

from app.messages import pgettext
from app.rules.games.spider import SpiderFamily
from app.rules.packs import ONE_PACK
from app.rules.piles import Role
from app.rules.table import Rows, Table


class SimpleSimon(SpiderFamily):
    id = "simple-simon"
    name = pgettext("game", "Simple Simon")

    def declare(self) -> Table:
        deal = Rows(Role.TABLEAU, (8, 8, 8, 7, 6, 5, 4, 3, 2, 1))
        return self.spider_table(ONE_PACK, 10, deal, has_stock=False)
