"""Forty Thieves: two packs, ten columns built in suit, and one pass through the stock."""

from typing import ClassVar

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Game
from app.rules.packs import TWO_PACKS
from app.rules.piles import Role
from app.rules.sources import TOP_CARD, Runs
from app.rules.stocks import ToWaste
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


class FortyThieves(Game):
    id = "forty-thieves"
    name = pgettext("game", "Forty Thieves")
    other_names: ClassVar[tuple[str, ...]] = (
        "40 Thieves",
        "Napoleon at St Helena",
        "Big Forty",
        "Le Cadran",
    )
    aces_go_up = True
    columns: ClassVar[int] = 10
    passes: ClassVar[int] = 1
    by_free_space: ClassVar[bool] = True

    def declare(self) -> Table:
        column = Column(IN_SUIT, by_free_space=self.by_free_space)
        return Table(
            pack=TWO_PACKS,
            piles=(
                Piles(Role.STOCK),
                Piles(Role.WASTE, gives=TOP_CARD),
                suit_foundations(TWO_PACKS),
                Piles(Role.TABLEAU, self.columns, Runs(IN_SUIT), column),
            ),
            deal=(Rows(Role.TABLEAU, 4),),
            stock=ToWaste(passes=self.passes),
        )

    text = Text(
        tagline=_("Two packs, one pass, and no mercy."),
        tips=(
            _("Empty a column as early as you can, and keep it for cards that will move on again."),
            _("Every card has a twin. Before you dig for one, see whether the other is nearer."),
            _(
                "Low cards that sink into the waste are hard to get back. Find them a place before "
                "you turn the next."
            ),
        ),
    )
