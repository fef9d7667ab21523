"""What the solver answers. Light to import: the web process uses these, but never searches."""

from enum import StrEnum
from typing import NamedTuple

from app.rules.moves import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    # A winning line; for Poker, the best arrangement found, whether it wins or not.
    moves: tuple[Move, ...] = ()
    seconds: float = 0.0
    states: int = 0
    # After those moves.
    score: int = 0
