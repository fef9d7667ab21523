"""What the parts of a rule book share."""

from functools import lru_cache
from typing import NamedTuple

from app.rules.game import Game
from app.rules.position import Position


class Undescribed(Exception):
    """A part of a declaration has no sentence yet."""

    def __init__(self, part: object) -> None:
        super().__init__(f"app/teaching/rulebook has no sentence for {part!r}.")


class Rule(NamedTuple):
    text: str
    # What the introduction says of it, if anything.
    in_short: str | None = None


def essential(text: str) -> Rule:
    """A rule that the introduction gives whole."""
    return Rule(text, text)


@lru_cache(maxsize=1)
def dealt(game: Game) -> Position:
    """Any deal: all have the same shape."""
    return game.deal(game.table.pack.cards)


def hides_cards(game: Game) -> bool:
    piles = dealt(game).piles
    return any(piles[name].down for name in game.table.tableau.names)


def has_columns(game: Game) -> bool:
    """Whether the tableau looks like columns. If not, it is called piles."""
    first = game.table.tableau.names[0]
    return any(slot.pile == first and slot.fan == "down" for slot in game.layouts()[0])


def overlapping_rows(game: Game) -> list[list[str]]:
    """Of a tableau whose cards overlap, from the farthest row to the nearest."""
    assert game.table.overlaps
    covers, names = game.table.overlaps.covers, game.table.tableau.names

    def depth(name: str) -> int:
        return 1 + depth(covers[name][0]) if name in covers else 0

    deepest = max(map(depth, names))
    return [[name for name in names if depth(name) == row] for row in range(deepest, -1, -1)]


def is_pyramid(game: Game) -> bool:
    rows = overlapping_rows(game) if game.table.overlaps else []
    return bool(rows) and all(len(row) == size for size, row in enumerate(rows, start=1))
