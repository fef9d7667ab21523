"""Baker's Game: FreeCell, built down in suit."""

from app.messages import pgettext
from app.rules.building import IN_SUIT
from app.rules.game import Family, Game
from app.rules.games.freecell import free_cells
from app.rules.piles import Role
from app.rules.sources import Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column


class BakersGame(Game):
    id = "bakers-game"
    name = pgettext("game", "Baker's Game")
    family = Family.FREECELL
    aces_go_up = True

    def declare(self) -> Table:
        columns = Piles(Role.TABLEAU, 8, Runs(IN_SUIT), Column(IN_SUIT, by_free_space=True))
        return Table(
            piles=(free_cells(4), suit_foundations(), columns),
            deal=(Rows(Role.TABLEAU, (7, 7, 7, 7, 6, 6, 6, 6)),),
        )
