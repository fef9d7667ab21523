"""The usual layouts, for a game that gives none of its own."""

from collections.abc import Sequence
from math import ceil

from app.rules.cards import NO_CARD
from app.rules.layout import Layout, Slot, across, waste
from app.rules.piles import STOCK, WASTE, Role
from app.rules.table import Table
from app.rules.targets import Column

_GAP = 0.2
_SIDE_ROWS = 4
# In one row across an upright phone, and on any screen.
_MOST_ON_A_PHONE, _MOST_COLUMNS = 10, 13
_FAN_WIDTH, _FAN_HEIGHT = 2.3, 1.06


def usual_layouts(table: Table, room: float = 4) -> tuple[Layout, ...]:
    """The columns, with the other piles above them or beside them. `room` is a column's height."""
    # An emptied pile that takes no card is gone.
    gone = [name for name in table.names(Role.RESERVE) if name not in table.targets]
    if isinstance(takes := table.tableau.takes, Column) and takes.when_empty == NO_CARD:
        gone += table.tableau.names
    return tuple(
        tuple(slot._replace(outline=False) if slot.pile in gone else slot for slot in layout)
        for layout in _by_shape(table, room)
    )


def _by_shape(table: Table, room: float) -> tuple[Layout, ...]:
    if table.rows:
        return _places(table, lines=1), _places(table, lines=2)
    if table.tableau.count > _MOST_COLUMNS:
        return tuple(_fans(table, abreast) for abreast in (5, 4, 3))
    if table.tableau.count <= _MOST_ON_A_PHONE:
        return _upright(table, room), _wide(table, room)
    # Piles that only collect cards are not worth a row of the columns' height.
    first = _wide if _only_collects(table) else _upright
    return first(table, room), _two_tiers(table)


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
    # Columns lie under as many foundations, and otherwise in the middle.
    indent = start if len(right) == len(columns) else (start + len(right) - len(columns)) / 2
    return (*hand, *across(right, start, 0), *across(columns, indent, 1.1, "down", room))


def _wide(table: Table, room: float) -> Layout:
    columns, (left, right) = table.tableau.names, _sides(table)
    if _only_collects(table):
        # Piles that only collect cards can overlap, below the stock.
        collected = _overlapped(right, 0, len(left), room - len(left))
        side, right = (*_side(left, 0), *collected), ()
    else:
        side = _side(left, 0)
    if table.waste_showing > 1:
        fanned = waste(0, 1, table.waste_showing, "down")
        side = tuple(fanned if slot.pile == WASTE else slot for slot in side)
    x = max((slot.x + 1 + _GAP for slot in side), default=0)
    return (*side, *across(columns, x, 0, "down", room), *_side(right, x + len(columns) + _GAP))


def _two_tiers(table: Table, room: float = 2.7) -> Layout:
    """The columns in two rows, for a phone."""
    columns, (left, right) = table.tableau.names, _sides(table)
    width = ceil(len(columns) / 2)
    if left or not _only_collects(table):
        others, y = (*across(left, 0, 0), *across(right, width - len(right), 0)), 1.1
    else:
        # Piles that only collect cards lie on one another, in the corner that the columns leave.
        x, y = len(columns) - width, 0
        others = _overlapped(right, x, room + 0.1, room)
    upper = across(columns[:width], 0, y, "down", room)
    return (*others, *upper, *across(columns[width:], 0, y + room + 0.1, "down", room))


def _overlapped(piles: Sequence[str], x: float, y: float, room: float) -> Layout:
    step = min(1, (room - 1) / max(len(piles) - 1, 1))
    return tuple(
        Slot(name, x, y + step * index, outline=index == 0 or step == 1)
        for index, name in enumerate(piles)
    )


def _fans(table: Table, abreast: int) -> Layout:
    """Whole rows of fans, below one that has the odd fans and the foundations."""
    fans, (_, homes) = table.tableau.names, _sides(table)
    odd = len(fans) % abreast
    cells = (divmod(at if at < odd else at + abreast - odd, abreast) for at in range(len(fans)))
    spread = (
        Slot(name, x * _FAN_WIDTH, y * _FAN_HEIGHT, "arc", _FAN_WIDTH - 0.1)
        for name, (y, x) in zip(fans, cells, strict=True)
    )
    return (*across(homes, ((odd + abreast) * _FAN_WIDTH - len(homes)) / 2, 0), *spread)


def _places(table: Table, lines: int) -> Layout:
    """Each row goes on over so many lines, indented. The idle discards are left out."""
    slots = []
    for number, row in enumerate(table.rows):
        width = ceil((len(row) - 1) / lines)
        for at, name in enumerate(row):
            line, x = divmod(at - 1, width) if at else (0, -1)
            y = number * (lines + 0.3 * (lines - 1)) + line
            slots.append(Slot(name, x + 1, y, "place", rigid=True))
    return tuple(slots)


def _only_collects(table: Table) -> bool:
    """Whether cards get to their last piles by themselves."""
    return not any(name in table.targets for name in _sides(table)[1])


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
