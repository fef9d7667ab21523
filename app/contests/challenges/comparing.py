"""Who did better at a challenge."""

from enum import StrEnum

from sqlalchemy import Connection

from app.play.state import StoredGame
from app.rules.history import Status
from app.rules.serialization import unpack
from app.standings.boards import standing
from app.standings.first_tries import is_first_try


class Comparison(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    TIE = "tie"


def merit_of(game: StoredGame, timed: bool = True) -> tuple[int, ...]:
    """A win first, then the score or the progress, then fewer moves, then less time."""
    result = standing(game.rules, game.status == Status.WON, game.score, game.position)
    # In whole seconds, as they are shown.
    return (*result, -game.moves, -(game.millis // 1000) * timed)


def compare(answer: StoredGame, original: StoredGame, timed: bool) -> Comparison | None:
    if answer.playing:
        return None
    mine, theirs = merit_of(answer, timed), merit_of(original, timed)
    return (
        Comparison.TIE
        if mine == theirs
        else Comparison.BETTER
        if mine > theirs
        else Comparison.WORSE
    )


def progress_of(game: StoredGame) -> float | None:
    if game.status == Status.WON or not game.rules.ranks_by_progress:
        return None
    return round(game.rules.progress(unpack(game.rules, game.position)), 3)


def is_second_try(connection: Connection, game: StoredGame) -> bool:
    """Whether its player had met the deal before. Its time then proves nothing."""
    return game.copied or not (game.untouched or is_first_try(connection, game.number))
