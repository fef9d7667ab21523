"""A club's points and places."""

import math
from collections.abc import Iterable, Mapping

from app.contests.challenges.comparing import merit_of
from app.play.state import StoredGame
from app.rules.history import Status
from app.rules.serialization import unpack

WIN = 10
BONUSES = (3, 2, 1)
FULL_PROGRESS = 5


def points_of_deal(games: Mapping[int, StoredGame]) -> dict[int, int | None]:
    """By member. None for a game in play. Equal wins get the same bonus, and use up the next."""
    wins = {member: merit_of(game) for member, game in games.items() if game.status == Status.WON}

    def points(member: int, game: StoredGame) -> int | None:
        if member in wins:
            better = sum(other > wins[member] for other in wins.values())
            return WIN + (BONUSES[better] if better < len(BONUSES) else 0)
        return None if game.playing else _points_for_progress(game)

    return {member: points(member, game) for member, game in games.items()}


def rank_among(points: int, everybody: Iterable[int]) -> int:
    return 1 + sum(other > points for other in everybody)


def _points_for_progress(game: StoredGame) -> int:
    progress = game.rules.progress(unpack(game.rules, game.position))
    # A float can fall just short of the whole number that it stands for.
    return math.floor(round(FULL_PROGRESS * progress, 6))
