"""FreeCell: every card in sight, and four cells to park them in."""

from app.rules.building import ALTERNATE
from app.rules.cards import Cards
from app.rules.game import Game
from app.rules.layout import Layout, across, grid
from app.rules.position import FOUNDATIONS, Position, empty, numbered, row_by_row
from app.rules.sources import TOP_CARD, Runs
from app.rules.targets import SUIT_FOUNDATIONS, Column, Space

COLUMNS = numbered("t", 8)
CELLS = numbered("c", 4)


class CellLimitedColumn(Column):
    """Takes a run only if there is room to have moved it card by card."""

    def capacity(self, position: Position, name: str) -> int:
        cells = len(CELLS) - position.size(*CELLS)
        columns = sum(not position.piles[other].cards for other in COLUMNS if other != name)
        return (cells + 1) << columns

    def too_many(self, position: Position, name: str, count: int) -> str:
        room = self.capacity(position, name)
        return f"That run has {count} cards, and there is only room to move {room}."


class FreeCell(Game):
    id = "freecell"
    name = "FreeCell"
    interchangeable = (COLUMNS, CELLS)
    aces_go_up = True

    def set_up(self) -> None:
        self.order = ALTERNATE
        self.sources = {**dict.fromkeys(COLUMNS, Runs(ALTERNATE)), **dict.fromkeys(CELLS, TOP_CARD)}
        self.targets = {
            **SUIT_FOUNDATIONS,
            **dict.fromkeys(COLUMNS, CellLimitedColumn(ALTERNATE)),
            **dict.fromkeys(CELLS, Space("That cell is taken.")),
        }

    def layouts(self) -> tuple[Layout, ...]:
        upright = (
            *across(CELLS, 0, 0),
            *across(FOUNDATIONS, 4.2, 0),
            *across(COLUMNS, 0.1, 1.1, "down", 3.45),
        )
        wide = (
            *grid(CELLS, 0, 0, columns=1),
            *across(COLUMNS, 1.35, 0, "down", 4),
            *grid(FOUNDATIONS, 9.7, 0, columns=1),
        )
        return upright, wide

    def deal(self, deck: Cards) -> Position:
        return Position(empty(CELLS + FOUNDATIONS) | row_by_row(COLUMNS, deck))
