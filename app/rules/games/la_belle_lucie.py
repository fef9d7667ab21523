"""La Belle Lucie: eighteen fans built in suit, and two shuffled redeals."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.cards import NO_CARD
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD
from app.rules.stocks import ShuffledPackets
from app.rules.table import Packets, Piles, Table, suit_foundations
from app.rules.targets import Column
from app.rules.text import Text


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

    text = Text(
        tagline=_("The classic of the fans, with two fresh shuffles."),
        readings=(
            _("Some books let you draw out one buried card after the last redeal. We do not."),
        ),
        tips=(
            _(
                "Before a redeal, send up every card that you can. All that you have built is "
                "shuffled away."
            ),
            _("It is always safe to build on a King, or on the only card of a pile."),
            _(
                "A King that lies on a lower card of its suit blocks that suit until the next "
                "redeal."
            ),
        ),
    )
