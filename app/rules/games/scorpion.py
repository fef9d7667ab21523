"""Scorpion: move any card with all that lies on it, and build four suits in place."""

from typing import ClassVar

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.cards import Card
from app.rules.game import Family, Game
from app.rules.piles import Role
from app.rules.position import numbered
from app.rules.sources import AnyFaceUp
from app.rules.stocks import ToColumns
from app.rules.table import Goal, Piles, Rows, Table
from app.rules.targets import KINGS, Column
from app.rules.text import Text

COLUMNS = numbered("t", 7)


class Scorpion(Game):
    id = "scorpion"
    name = pgettext("game", "Scorpion")
    family = Family.SPIDER
    when_empty: ClassVar[frozenset[Card]] = KINGS

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 7, AnyFaceUp(), Column(IN_SUIT, self.when_empty))
        return Table(
            piles=(Piles(Role.STOCK), columns),
            deal=(Rows(Role.TABLEAU, 7, face_down=(3, 3, 3, 3)),),
            stock=ToColumns(COLUMNS[:3]),
            goal=Goal.SUITS_IN_PLACE,
        )

    text = Text(
        tagline=_("Move any card, with all that lies on it."),
        readings=(
            _(
                "Printed rules are loose about the deal. Our columns have 49 cards, which leaves "
                "three for the stock."
            ),
        ),
        tips=(
            _("Uncover the twelve face-down cards first."),
            _(
                "Think twice before a move that leaves an Ace at the end of a column: nothing can "
                "follow it."
            ),
            _("Keep the stock until you are stuck. It is your only way to stir things up."),
        ),
    )
