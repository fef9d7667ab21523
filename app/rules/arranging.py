"""The usual layouts, for a game that gives none of its own."""

from collections.abc import Sequence
from math import ceil

from app.rules.layout import Layout, Slot, across, waste
from app.rules.piles import STOCK, Role
from app.rules.table import Table

_GAP = 0.2
_SIDE_ROWS = 4


def usual_layouts(table: Table, room: float = 4) -> tuple[Layout, ...]:
    """The columns, with the other piles above them or beside them. `room` is a column's height."""
    return _upright(table, room), _wide(table, room)


def _upright(table: Table, room: float) -> Layout:
    columns, (left, right) = table.tableau.names, _sides(table)
    hand: list[Slot] = []
    x = 0.0
    for name in left:
        is_waste = table.roles[name] is Role.WASTE
        hand.append(waste(x, 0, table.waste_showing) if is_waste else Slot(name, x, 0))
        x += hand[-1].room
    # Where one row has no room for both, the foundations get a row of their own above.
    if x + len(right) > len(columns) + 1:
        top = (*across(right, max(len(columns) - len(right), 0), 0), *_lowered(hand, 1.1))
        return (*top, *across(columns, 0, 2.2, "down", room))
    start = max(len(columns) - len(right), x)
    indent = (start + len(right) - len(columns)) / 2
    return (*hand, *across(right, start, 0), *across(columns, indent, 1.1, "down", room))


def _wide(table: Table, room: float) -> Layout:
    columns, (left, right) = table.tableau.names, _sides(table)
    if not any(name in table.targets for name in right):
        # Piles that only collect cards can overlap, below the stock.
        start = len(left)
        step = min(1, (room - start - 1) / max(len(right) - 1, 1))
        collected = (
            Slot(name, 0, start + step * index, outline=index == 0 or step == 1)
            for index, name in enumerate(right)
        )
        side, right = (*_side(left, 0), *collected), ()
    else:
        side = _side(left, 0)
    x = max((slot.x + 1 + _GAP for slot in side), default=0)
    return (*side, *across(columns, x, 0, "down", room), *_side(right, x + len(columns) + _GAP))


def _sides(table: Table) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Piles that cards come from or wait in, and piles that they end on."""
    left = (*table.names(Role.WASTE), *table.names(Role.RESERVE), *table.names(Role.CELL))
    right = (*table.names(Role.FOUNDATION), *table.names(Role.DISCARD))
    return (STOCK, *left) if STOCK in table.roles else left, right


def _side(piles: Sequence[str], x: float) -> Layout:
    width = ceil(len(piles) / _SIDE_ROWS)
    return tuple(Slot(name, x + index % width, index // width) for index, name in enumerate(piles))


def _lowered(slots: Sequence[Slot], by: float) -> Layout:
    return tuple(slot._replace(y=slot.y + by) for slot in slots)
