"""Stonewall: six columns, half hidden, and an open reserve of sixteen."""

from app.rules.building import ALTERNATE
from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.layout import Layout, across, grid
from app.rules.position import FOUNDATIONS, Position, empty, numbered, row_by_row
from app.rules.sources import TOP_CARD, Runs
from app.rules.targets import SUIT_FOUNDATIONS, Column

COLUMNS = numbered("t", 6)
RESERVE = numbered("r", 16)
_ROWS_1_3_AND_5 = 0b010101


class Stonewall(Game):
    id = "stonewall"
    name = "Stonewall"
    interchangeable = (COLUMNS,)
    aces_go_up = True

    def set_up(self) -> None:
        self.order = ALTERNATE
        self.sources = {
            **dict.fromkeys(COLUMNS, Runs(ALTERNATE)),
            **dict.fromkeys(RESERVE, TOP_CARD),
        }
        self.targets = SUIT_FOUNDATIONS | dict.fromkeys(COLUMNS, Column(ALTERNATE))

    def layouts(self) -> tuple[Layout, ...]:
        upright = (
            *across(FOUNDATIONS, 2, 0),
            *across(COLUMNS, 1, 1.1, "down", 4.4),
            *grid(RESERVE, 0, 5.6, columns=8),
        )
        wide = (
            *grid(RESERVE, 0, 0, columns=4),
            *across(COLUMNS, 4.3, 0, "down", 4),
            *grid(FOUNDATIONS, 10.6, 0, columns=1),
        )
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        tableau = row_by_row(COLUMNS, deck[:36], down=_ROWS_1_3_AND_5)
        return Position(empty(FOUNDATIONS) | tableau | row_by_row(RESERVE, deck[36:]))
