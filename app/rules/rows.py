"""Places that lie in rows, each to be filled with one suit from its Two to its King."""

from collections.abc import Sequence

from app.rules.position import Position

FIRST_RANK = 2
# Twelve cards, and a place to spare.
ROW_LENGTH = 13


def rows_of(places: Sequence[str]) -> list[Sequence[str]]:
    return [places[at : at + ROW_LENGTH] for at in range(0, len(places), ROW_LENGTH)]


def in_order(position: Position, row: Sequence[str]) -> int:
    """How many of a row's cards rise in suit from a Two at its left end."""
    first, count = position.top(row[0]), 0
    for name in row:
        card = position.top(name)
        if not (first and card and card.suit == first.suit and card.rank == FIRST_RANK + count):
            break
        count += 1
    return count
