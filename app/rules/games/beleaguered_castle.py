"""Beleaguered Castle: every card in sight, built in any suit, with no cells."""

from app.messages import pgettext
from app.rules.building import ANY_SUIT
from app.rules.cards import DECK
from app.rules.game import Family, Game
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Starters, Table, suit_foundations
from app.rules.targets import Column


class BeleagueredCastle(Game):
    id = "beleaguered-castle"
    name = pgettext("game", "Beleaguered Castle")
    other_names = ("Laying Siege", "Sham Battle")
    family = Family.FREECELL

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 8, Runs(ANY_SUIT), Column(ANY_SUIT, by_free_space=True))
        return Table(
            piles=(suit_foundations(), columns),
            deal=(Starters(Role.FOUNDATION, DECK[:4]), Rows(Role.TABLEAU, 6)),
        )
