"""Seahaven Towers: ten short columns built in suit, and only Kings in a space."""

from app.messages import pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Family, Game
from app.rules.games.freecell import free_cells
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import KINGS, Column


class Seahaven(Game):
    id = "seahaven"
    name = pgettext("game", "Seahaven Towers")
    other_names = ("Towers",)
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 10, Runs(IN_SUIT), Column(IN_SUIT, KINGS, by_free_space=True))
        return Table(
            piles=(free_cells(4), suit_foundations(), columns),
            deal=(Rows(Role.TABLEAU, 5), Rows(Role.CELL, (1, 1))),
        )
