"""A table as a text describes it, before it is held against a game."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from app.rules.cards import Card
from app.rules.errors import MalformedSeed
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.position import Position


class BadBoard(MalformedSeed):
    pass


class Spot(NamedTuple):
    """A place in a line of the tableau."""

    # None where a gap is written.
    card: Card | None
    face_down: bool = False
    # How many characters from the left it starts and ends.
    offset: int = 0
    end: int = 0
    # A word that is neither a card nor a gap.
    garbled: str = ""


Spots = list[Spot]


class Lines(Enum):
    COLUMNS = auto()
    ROWS = auto()


@dataclass
class Board:
    lines: list[Spots] = field(default_factory=list)
    # What the lines are, if the text says.
    lines_are: Lines | None = None
    # The offsets of the dashes or numbers that stand above the lines.
    ruler: list[int] = field(default_factory=list)
    # The cards beside the tableau, bottom first. None is an empty cell.
    others: dict[Role, list[Card | None]] = field(default_factory=dict)

    @property
    def lengths(self) -> list[int]:
        return [len(filled(line)) for line in self.lines]

    @property
    def has_marks(self) -> bool:
        return any(spot.face_down for line in self.lines for spot in line)

    @property
    def tableau_cards(self) -> list[Card]:
        return [spot.card for line in self.lines for spot in line if spot.card]


def filled(line: Spots) -> Spots:
    return [spot for spot in line if spot.card]


@cache
def sample_deal(game: Game) -> Position:
    """The unshuffled pack, dealt. Every deal of the game has its shape."""
    return game.deal(game.table.pack.cards)


def column_heights(game: Game) -> list[int]:
    return [sample_deal(game).size(name) for name in game.table.tableau.names]


def row_lengths(game: Game) -> list[int]:
    heights = column_heights(game)
    return [sum(height > row for height in heights) for row in range(max(heights, default=0))]
