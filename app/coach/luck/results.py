"""What a solver process sends back. Light to import."""

from typing import NamedTuple

from app.rules.moves import Move


class Reading(NamedTuple):
    """Of a position with unseen cards."""

    # None where the game's player has no rollouts.
    chance: float | None
    # What the move made there lost of it, at a first look.
    cost: float = 0


class Slip(NamedTuple):
    """A mistake, by the place in the line of the position that it was made in."""

    place: int
    # Up to the next new card; for the move that lost the game, to the win.
    better: tuple[Move, ...]
    drop: float
