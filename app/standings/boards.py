"""Which boards there are, and what puts one row above another."""

from datetime import date, timedelta
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from app.rules.game import Game
from app.rules.options import format_options
from app.rules.serialization import unpack

ALL_TIME = "all"
# The z of a 95% confidence interval.
_Z = 1.96
# In milliseconds, on average over a whole game. Hands are slower than this.
QUICKEST_MOVE = 150


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    ALL = "all"

    @classmethod
    def _missing_(cls, value: object) -> "Period | None":
        return {"day": cls.TODAY, "all_time": cls.ALL}.get(str(value))

    def key(self, day: date) -> str:
        """The name under which the period that holds this day is stored."""
        if self is Period.TODAY:
            return f"today {day}"
        if self is Period.WEEK:
            return f"week {day - timedelta(days=day.weekday())}"
        return ALL_TIME


class Order(StrEnum):
    SCORE = "score"
    WIN_RATE = "win_rate"
    # These two hold only wins.
    MOVES = "moves"
    TIME = "time"


class Board(NamedTuple):
    period: str
    name: str

    def by(self, order: Order) -> "Board":
        """Boards by moves and by time are stored among the score boards, under other names."""
        is_of_wins = order in (Order.MOVES, Order.TIME)
        return self._replace(name=f"{order}: {self.name}") if is_of_wins else self


RACE_BOARD = Board(ALL_TIME, "races")


def game_board(
    game: Game, period: Period, day: date, *, pure: bool, winnable: bool, level: str | None = None
) -> Board:
    """Each level has boards of its own, apart from those of ungraded winnable deals."""
    flags = ["pure"] * pure + ([level] if level else ["winnable"] * winnable)
    return Board(period.key(day), " ".join([game.board_name, *flags]))


def daily_board(game: Game, day: date | str) -> Board:
    return Board(f"daily {day}", f"{game.id} {format_options(game.changed_options)}".strip())


class Standing(NamedTuple):
    """How well a shared deal went. The greater is the better."""

    won: bool
    points: int


def standing(game: Game, won: bool, score: int, position: str) -> Standing:
    """For daily deals, races and challenges. `position` is packed, as it is stored."""
    if game.ranks_by_progress and not won:
        return Standing(won, round(1000 * game.progress(unpack(game, position))))
    return Standing(won, score)


# A board is ordered by one whole number, its merit, so that a rank is one count over an index.


def score_merit(score: int, moves: int, millis: int) -> int:
    """A higher score first, then fewer moves, then less time."""
    return (score << 48) - (moves << 32) - min(millis, 2**32 - 1)


def moves_merit(moves: int, millis: int) -> int:
    """Fewer moves first, then less time."""
    return score_merit(0, moves, millis)


def time_merit(elapsed: int, moves: int) -> int:
    """Less time since the deal first, then fewer moves."""
    return -(elapsed << 16) - moves


def time_by_hand(elapsed: int, millis: int, requests: int) -> int | None:
    """A game's time for the time board. None if it was played faster than hands can move."""
    return elapsed if min(elapsed, millis) >= QUICKEST_MOVE * requests else None


def daily_merit(result: Standing, moves: int, millis: int) -> int:
    """Wins first. A win is worth 8,192 points, far more than any game scores."""
    return (result.won << 61) + score_merit(result.points, moves, millis)


def win_rate_merit(won: int, played: int) -> int:
    """The lower end of the Wilson interval, in billionths: 90 of 100 beats 1 of 1."""
    rate = won / played
    spread = _Z * sqrt(rate * (1 - rate) / played + _Z**2 / (4 * played**2))
    return round(1e9 * (rate + _Z**2 / (2 * played) - spread) / (1 + _Z**2 / played))
