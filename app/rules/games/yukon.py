"""Yukon: no stock, and any face-up card moves with all that lies on it."""

from typing import ClassVar

from app.messages import _, pgettext
from app.rules.arranging import usual_layouts
from app.rules.building import ALTERNATE, Order
from app.rules.game import Family, Game
from app.rules.games.klondike import STAIRCASE
from app.rules.layout import Layout
from app.rules.piles import Role
from app.rules.sources import AnyFaceUp
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import KINGS, Column
from app.rules.text import Text


class Yukon(Game):
    id = "yukon"
    name = pgettext("game", "Yukon")
    family = Family.KLONDIKE
    aces_go_up = True
    building: ClassVar[Order] = ALTERNATE

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 7, AnyFaceUp(), Column(self.building, KINGS))
        return Table(
            piles=(suit_foundations(), columns),
            deal=(STAIRCASE, Rows(Role.TABLEAU, (0, 4, 4, 4, 4, 4, 4))),
        )

    def layouts(self) -> tuple[Layout, ...]:
        return usual_layouts(self.table, room=4.5)

    text = Text(
        tagline=_("No stock: move any card, with all that lies on it."),
        tips=(
            _("Go for the face-down cards first, starting with the columns that hide the most."),
            _("Look at what a move leaves on top. Only top cards can take another card."),
            _(
                "Do not hurry cards to the foundations. One that stays may be the only place for a "
                "buried card."
            ),
        ),
    )
