"""How well and how fast a bot plays."""

from enum import StrEnum


class Strength(StrEnum):
    BEGINNER = "beginner"
    REGULAR = "regular"
    EXPERT = "expert"

    @property
    def seconds_a_move(self) -> float:
        return {Strength.BEGINNER: 5.0, Strength.REGULAR: 3.5, Strength.EXPERT: 2.2}[self]

    def stepped(self, steps: int) -> "Strength":
        ladder = list(Strength)
        return ladder[min(max(ladder.index(self) + steps, 0), len(ladder) - 1)]
