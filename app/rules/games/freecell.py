"""FreeCell: every card in sight, and cells to park them in."""

from app.messages import _, pgettext
from app.rules.building import ALTERNATE
from app.rules.game import Family, Game
from app.rules.layout import Layout, across, grid
from app.rules.options import Option
from app.rules.piles import Role
from app.rules.position import FOUNDATIONS, numbered
from app.rules.sources import TOP_CARD, Runs
from app.rules.table import Piles, Rows, Table, suit_foundations
from app.rules.targets import Column, Space
from app.rules.text import Text

COLUMNS = numbered("t", 8)


def free_cells(count: int) -> Piles:
    return Piles(Role.CELL, count, TOP_CARD, Space(_("That cell is taken.")))


class FreeCell(Game):
    id = "freecell"
    name = pgettext("game", "FreeCell")
    family = Family.FREECELL
    featured = 3
    known_options = (
        Option(
            "cells",
            pgettext("option", "Free cells"),
            {
                "4": pgettext("free cells", "Four"),
                "3": pgettext("free cells", "Three"),
                "2": pgettext("free cells", "Two"),
                "1": pgettext("free cells", "One"),
            },
            advanced=True,
        ),
    )
    aces_go_up = True

    def declare(self) -> Table:
        return Table(
            piles=(
                free_cells(int(self.options["cells"])),
                suit_foundations(),
                Piles(Role.TABLEAU, 8, Runs(ALTERNATE), Column(ALTERNATE, by_free_space=True)),
            ),
            deal=(Rows(Role.TABLEAU, (7, 7, 7, 7, 6, 6, 6, 6)),),
        )

    def layouts(self) -> tuple[Layout, ...]:
        cells = self.table.names(Role.CELL)
        upright = (
            *across(cells, 0, 0),
            *across(FOUNDATIONS, 4.2, 0),
            *across(COLUMNS, 0.1, 1.1, "down", 3.45),
        )
        wide = (
            *grid(cells, 0, 0, columns=1),
            *across(COLUMNS, 1.35, 0, "down", 4),
            *grid(FOUNDATIONS, 9.7, 0, columns=1),
        )
        return upright, wide

    text = Text(
        tagline=_("Nothing hidden, and nearly every deal can be won."),
        deal=_("Deals 1 to 1,000,000 have the same numbers as in Microsoft FreeCell."),
        options={
            "cells": _(
                "How many free cells you have. Nearly every deal can be won with four or three, "
                "about four in five with two, and one in five with one."
            ),
        },
        tips=(
            _("Find the Aces and Twos before you move, and plan how to dig them out."),
            _("Before you fill a cell, know how that card will leave it."),
            _(
                "An empty column is worth more than an empty cell: it doubles the length of the "
                "run that you can move."
            ),
            _("Try deal 617 for a hard one. Deal 11982 cannot be won."),
        ),
    )
