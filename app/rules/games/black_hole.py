"""Black Hole: clear seventeen piles onto one, a rank up or down, with no stock."""

from app.messages import _, pgettext
from app.rules.cards import CARDS
from app.rules.game import Family, Game
from app.rules.layout import Layout, Mark, Slot
from app.rules.piles import WASTE, Role
from app.rules.position import Position
from app.rules.sources import TOP_CARD
from app.rules.table import Goal, Piles, Rows, Starters, Table
from app.rules.targets import Neighbours
from app.rules.text import Text


class BlackHole(Game):
    id = "black-hole"
    name = pgettext("game", "Black Hole")
    family = Family.CLEARING

    def declare(self) -> Table:
        return Table(
            piles=(
                Piles(Role.TABLEAU, 17, gives=TOP_CARD),
                Piles(Role.WASTE, takes=Neighbours(wraps=True)),
            ),
            deal=(Starters(Role.WASTE, (CARDS["AS"],)), Rows(Role.TABLEAU, 3)),
            goal=Goal.TABLEAU_CLEARED,
        )

    def layouts(self) -> tuple[Layout, ...]:
        def around_the_hole(width: int, hole: int) -> Layout:
            names = list(self.table.tableau.names)
            names.insert(hole, WASTE)
            places = ((name, i % width, 1.8 * (i // width)) for i, name in enumerate(names))
            return tuple(
                Slot(name, x, y + 0.35)
                if name == WASTE
                else Slot(name, x, y, "down", 1.7, fanned=3)
                for name, x, y in places
            )

        return around_the_hole(6, hole=8), around_the_hole(9, hole=13)

    def marks(self, position: Position) -> dict[str, Mark]:
        return {
            WASTE: Mark(pgettext("under the pile of Black Hole; very short", "Hole"), "caption")
        }

    text = Text(
        tagline=_("One up or one down, until all is swallowed."),
        goal=_("Here the waste is called the black hole."),
        tips=(
            _(
                "Going round and round in one direction uses the ranks evenly. Turn back only for "
                "a reason."
            ),
            _(
                "Count what is left of each rank. When one is used up, you can no longer pass that "
                "way."
            ),
            _("Of two cards of the same rank, take the one that covers what you will need next."),
        ),
    )
