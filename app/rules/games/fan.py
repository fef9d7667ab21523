"""Fan: eighteen fans built in suit, and only Kings in a space."""

from app.messages import pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD
from app.rules.table import Packets, Piles, Table, suit_foundations
from app.rules.targets import KINGS, Column


class Fan(Game):
    id = "fan"
    name = pgettext("game", "Fan")
    aces_go_up = True

    def declare(self) -> Table:
        fans = Piles(Role.TABLEAU, 18, TOP_CARD, Column(IN_SUIT, KINGS))
        return Table(piles=(suit_foundations(), fans), deal=(Packets(Role.TABLEAU, 3),))
