"""Spiderette: Spider with one pack, dealt as Klondike is."""

from app.messages import _, pgettext
from app.rules.games.klondike import STAIRCASE
from app.rules.games.spider import DEALING, WHEN_TO_DEAL, SpiderFamily
from app.rules.packs import ONE_PACK
from app.rules.table import Table
from app.rules.text import Text


class Spiderette(SpiderFamily):
    id = "spiderette"
    name = pgettext("game", "Spiderette")
    known_options = (DEALING,)

    def declare(self) -> Table:
        return self.spider_table(ONE_PACK, 7, STAIRCASE)

    text = Text(
        tagline=_("Spider with one pack, for a shorter sitting."),
        options={
            "deal": WHEN_TO_DEAL,
        },
        tips=(
            _("The short columns on the left are the quickest to empty."),
            _(
                "Each card has just one place in its own suit. Notice where that card is before "
                "you settle for another suit."
            ),
            _(
                "A King moves only to an empty column, so dig out what it covers while you have "
                "one."
            ),
        ),
    )
