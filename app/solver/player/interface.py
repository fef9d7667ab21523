"""What every player can do."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from app.rules.moves import Move
from app.rules.position import Position

Line = tuple[Move, ...]

# A loss is worth up to this share of a win, and less the more is left, so that a player who
# seldom wins can still tell better from worse.
NEAR_MISS, FALL = 0.1, 6.0


class Estimate(NamedTuple):
    # The share of rollouts won, and the mean of what each was worth, from 0 to 1.
    wins: float
    worth: float
    # By sample. A result that is certain has none.
    worths: tuple[float, ...] = ()

    @classmethod
    def of(cls, worths: Sequence[float]) -> "Estimate":
        wins = sum(worth > NEAR_MISS for worth in worths)
        return cls(wins / len(worths), sum(worths) / len(worths), tuple(worths))

    def lead_over(self, other: "Estimate") -> tuple[float, float]:
        """How much more this is worth in the same samples, and the standard error of that."""
        count = max(len(self.worths), len(other.worths), 1)
        ours, theirs = (one.worths or (one.worth,) * count for one in (self, other))
        lead = self.worth - other.worth
        squares = sum((a - b - lead) ** 2 for a, b in zip(ours, theirs, strict=True))
        return lead, math.sqrt(squares) / count


class Player(Protocol):
    # If not, it is too slow for more than one rollout.
    is_compiled: bool
    # As many as take about a hundredth of a second.
    samples: int

    def choose(self, position: Position, effort: float) -> Line:
        """A line to a win or a new card; failing those, one that plays cards; or none.

        The position comes from `as_seen`, and `effort` is a share of the hints' work.
        """

    def estimate(
        self, position: Position, move: Move | None, samples: int, as_dealt: bool
    ) -> Estimate:
        """See `estimate_wins`."""


def worth_of_loss(progress: float) -> float:
    return NEAR_MISS * math.exp(-FALL * (1 - progress))
