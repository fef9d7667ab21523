"""Where the piles lie, on a grid whose unit is one card and its margin. No pixels here."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from app.rules.piles import WASTE

# stack: squared up. down, right: fanned. peek: squared up, and fanned out when the player asks.
# arc: spread like a hand of cards. place: one card in a row of thirteen, which gives it its name.
Fan = Literal["stack", "down", "right", "peek", "arc", "place"]


class Slot(NamedTuple):
    pile: str
    x: float
    y: float
    fan: Fan = "stack"
    # How far the fan may reach, the first card included.
    room: float = 1
    # Fan only this many top cards. 0 fans them all, and lets a column use any spare height.
    fanned: int = 0
    # Whether the place is drawn when the pile is empty.
    outline: bool = True
    # For a stock whose top card plays: a button fills the rest of its room, and turns it.
    handle: bool = False
    # A left-handed table moves such slots as one block, and does not mirror them.
    rigid: bool = False


# Later slots overlap earlier ones.
Layout = tuple[Slot, ...]


# needs: its text is the rank or card that it takes next. dead: it is empty, and takes nothing now.
State = Literal[
    "",
    "caption",
    "closed",
    "count",
    "covered",
    "dead",
    "deals",
    "needs",
    "ordered",
    "redeal",
    "spent",
]


class Mark(NamedTuple):
    """A note on a pile: a short text, and a state for the table to draw."""

    text: str = ""
    state: State = ""


def across(
    piles: Iterable[str], x: float, y: float, fan: Fan = "stack", room: float = 1, fanned: int = 0
) -> Layout:
    return tuple(Slot(pile, x + index, y, fan, room, fanned) for index, pile in enumerate(piles))


def waste(x: float, y: float, showing: int, fan: Fan = "right") -> Slot:
    """With just the room that its top cards need."""
    return Slot(WASTE, x, y, fan, 1 + (showing - 1) * (0.5 if fan == "right" else 0.3), showing)


def grid(piles: Sequence[str], x: float, y: float, columns: int, fan: Fan = "stack") -> Layout:
    return tuple(
        Slot(pile, x + index % columns, y + index // columns, fan)
        for index, pile in enumerate(piles)
    )


def overlapping(piles: Sequence[str], rows: Sequence[Sequence[float]], rise: float) -> Layout:
    """Single cards in rows that each cover part of the row above; `rows` gives their x."""
    places = [(x, depth * rise) for depth, row in enumerate(rows) for x in row]
    return tuple(
        Slot(pile, x, y, outline=False) for pile, (x, y) in zip(piles, places, strict=True)
    )
