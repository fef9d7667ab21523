"""La Belle Lucie: eighteen fans built in suit, and two shuffled redeals."""

from app.messages import pgettext
from app.rules.building import IN_SUIT
from app.rules.cards import NO_CARD
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD
from app.rules.stocks import ShuffledPackets
from app.rules.table import Packets, Piles, Table, suit_foundations
from app.rules.targets import Column


class LaBelleLucie(Game):
    id = "la-belle-lucie"
    name = pgettext("game", "La Belle Lucie")
    other_names = ("Lovely Lucy", "Fair Lucy", "Midnight Oil")
    aces_go_up = True

    def declare(self) -> Table:
        fans = Piles(Role.TABLEAU, 18, TOP_CARD, Column(IN_SUIT, NO_CARD))
        return Table(
            piles=(suit_foundations(), fans),
            deal=(Packets(Role.TABLEAU, 3),),
            stock=ShuffledPackets(fans.names, redeals=2, packet=3),
        )
