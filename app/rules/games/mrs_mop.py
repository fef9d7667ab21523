"""Mrs Mop: Spider with two full packs, all in sight, and no stock."""

from app.messages import pgettext
from app.rules.games.spider import SpiderFamily
from app.rules.packs import TWO_PACKS
from app.rules.piles import Role
from app.rules.table import Rows, Table


class MrsMop(SpiderFamily):
    id = "mrs-mop"
    name = pgettext("game", "Mrs Mop")

    def declare(self) -> Table:
        return self.spider_table(TWO_PACKS, 13, Rows(Role.TABLEAU, 8), has_stock=False)
