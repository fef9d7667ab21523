"""Spiderette: Spider with one pack, dealt as Klondike is."""

from app.messages import pgettext
from app.rules.games.klondike import STAIRCASE
from app.rules.games.spider import DEALING, SpiderFamily
from app.rules.packs import ONE_PACK
from app.rules.table import Table


class Spiderette(SpiderFamily):
    id = "spiderette"
    name = pgettext("game", "Spiderette")
    known_options = (DEALING,)

    def declare(self) -> Table:
        return self.spider_table(ONE_PACK, 7, STAIRCASE)
