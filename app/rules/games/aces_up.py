"""Aces Up: discard every card that a higher one of its suit looks down on."""

from app.messages import _, pgettext
from app.rules.game import Family, Game
from app.rules.layout import Layout, Slot, across
from app.rules.piles import Role
from app.rules.position import numbered
from app.rules.sources import TOP_CARD
from app.rules.stocks import ToColumns
from app.rules.table import Goal, Piles, Rows, Table
from app.rules.targets import Outranked, Space
from app.rules.text import Text

COLUMNS = numbered("t", 4)


class AcesUp(Game):
    id = "aces-up"
    name = pgettext("game", "Aces Up")
    other_names = ("Idiot's Delight", "Aces High", "Firing Squad")
    family = Family.CLEARING

    def declare(self) -> Table:
        space = Space(_("A card can only move to an empty column."))
        return Table(
            piles=(
                Piles(Role.STOCK),
                Piles(Role.TABLEAU, 4, TOP_CARD, space),
                Piles(Role.DISCARD, takes=Outranked(COLUMNS)),
            ),
            deal=(Rows(Role.TABLEAU),),
            stock=ToColumns(COLUMNS),
            goal=Goal.DISCARDED,
        )

    def layouts(self) -> tuple[Layout, ...]:
        upright = (*across(COLUMNS, 0, 0, "down", 3.2), Slot("x", 0, 3.3), Slot("s", 3, 3.3))
        wide = (Slot("s", 0, 0), *across(COLUMNS, 1.4, 0, "down", 3.2), Slot("x", 5.8, 0))
        return upright, wide

    text = Text(
        tagline=_("Quick to learn, and hard to win."),
        tips=(
            _("Move Aces to empty columns. Whatever lies under an Ace is trapped until you do."),
            _(
                "Before you fill a space, look at what each move would uncover: the best one "
                "starts another chain of discards."
            ),
            _("Use every space before you deal, or the stock fills it for you."),
        ),
    )
