"""Fan: eighteen fans built in suit, and only Kings in a space."""

from app.messages import _, pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.sources import TOP_CARD
from app.rules.table import Packets, Piles, Table, suit_foundations
from app.rules.targets import KINGS, Column
from app.rules.text import Text


class Fan(Game):
    id = "fan"
    name = pgettext("game", "Fan")
    aces_go_up = True

    def declare(self) -> Table:
        fans = Piles(Role.TABLEAU, 18, TOP_CARD, Column(IN_SUIT, KINGS))
        return Table(piles=(suit_foundations(), fans), deal=(Packets(Role.TABLEAU, 3),))

    text = Text(
        tagline=_("Eighteen little fans, and one place for each card."),
        tips=(
            _(
                "Once you have built a card, it can only go to its foundation. Be sure that "
                "nothing under it is needed first."
            ),
            _("Empty a pile early. A King that covers other cards has nowhere else to go."),
            _("It is always safe to build on a King that is alone in its pile."),
        ),
    )
