"""Cruel: twelve piles of four, gathered and dealt again without a shuffle."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.cards import DECK, NO_CARD
from app.rules.game import Game
from app.rules.layout import Layout, across, grid
from app.rules.piles import Role
from app.rules.position import FOUNDATIONS, numbered
from app.rules.sources import TOP_CARD
from app.rules.stocks import Gathering
from app.rules.table import Packets, Piles, Starters, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text

PILES = numbered("t", 12)


class Cruel(Game):
    id = "cruel"
    name = pgettext("game", "Cruel")

    def declare(self) -> Table:
        return Table(
            piles=(suit_foundations(), Piles(Role.TABLEAU, 12, TOP_CARD, Column(IN_SUIT, NO_CARD))),
            deal=(Starters(Role.FOUNDATION, DECK[:4]), Packets(Role.TABLEAU, 4)),
            stock=Gathering(PILES, packet=4),
        )

    def layouts(self) -> tuple[Layout, ...]:
        upright = across(FOUNDATIONS, 0, 0) + grid(PILES, 0, 1.2, 4, "peek")
        square = across(FOUNDATIONS, 1, 0) + grid(PILES, 0, 1.2, 6, "peek")
        wide = grid(PILES, 0, 0, 6, "peek") + grid(FOUNDATIONS, 6.4, 0, columns=2)
        return upright, square, wide

    text = Text(
        tagline=_("Redeal all you like. It never shuffles."),
        readings=(
            _("Nothing is hidden: the piles are squared up, but you can fan them out to look."),
            _("You may redeal while there are still cards to play."),
            _(
                "Programs gather the piles in different ways. Ours is that of PySolFC; Aisleriot "
                "picks each pile up the other way round."
            ),
        ),
        tips=(
            _(
                "A pile’s top card stays on top through a redeal if the piles before it hold a "
                "multiple of four cards."
            ),
            _(
                "So a move among the last piles leaves the earlier ones as they are. Work from the "
                "end to keep a good card in reach."
            ),
            _(
                "When several cards of a suit can be built, move the highest first, so that the "
                "others can follow it."
            ),
        ),
    )
