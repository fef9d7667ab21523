"""How a game turned out for its player. Every page and text asks here."""

from enum import StrEnum
from typing import Protocol

from app.messages import _
from app.play.state import Ending
from app.rules.history import Status


class Outcome(StrEnum):
    """`status` and `ending` tell only of the deal. This also knows who won its race."""

    PLAYING = "playing"
    NOT_PLAYED = "not_played"
    WON = "won"
    # Without winning the deal.
    WON_RACE = "won_race"
    # The deal, just after a rival did.
    SOLVED_LATE = "solved_late"
    GIVEN_UP = "given_up"
    NO_MOVES = "no_moves"
    RACE_OVER = "race_over"
    TIME_OUT = "time_out"

    @property
    def is_win(self) -> bool:
        return self in (Outcome.WON, Outcome.WON_RACE)

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Outcome.PLAYING: _("In play"),
    Outcome.NOT_PLAYED: _("Not played"),
    Outcome.WON: _("Won"),
    Outcome.WON_RACE: _("Won the race"),
    Outcome.SOLVED_LATE: _("Solved, but not first"),
    Outcome.GIVEN_UP: _("Gave up"),
    Outcome.NO_MOVES: _("No moves left"),
    Outcome.RACE_OVER: _("Race over"),
    Outcome.TIME_OUT: _("Time ran out"),
}


class Played(Protocol):
    """A stored game, or a racer's."""

    @property
    def status(self) -> str | None: ...
    @property
    def ending(self) -> str | None: ...
    @property
    def won_race(self) -> bool | None: ...
    @property
    def is_unspent(self) -> bool: ...


def outcome_of(game: Played) -> Outcome:
    if game.status == Status.WON:
        return Outcome.SOLVED_LATE if game.won_race is False else Outcome.WON
    if game.won_race:
        return Outcome.WON_RACE
    if game.is_unspent:
        return Outcome.NOT_PLAYED
    if game.status == Status.LOST:
        return Outcome(game.ending or Ending.GIVEN_UP)
    return Outcome.PLAYING
