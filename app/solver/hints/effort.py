"""How hard a player that does not peek may think."""

from enum import Enum


class Effort(Enum):
    """A share of the hints' work."""

    # With the rules alone. Every effort comes down to this where there is no numba.
    PLAIN = 0.0
    QUICK = 0.02
    MODERATE = 0.15
    FULL = 1.0
