"""Cruel: twelve piles of four, gathered and dealt again without a shuffle."""

from app.messages import pgettext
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
