"""What a finished daily deal counts for. The table, the daily page and the board all ask here."""

from enum import StrEnum

from app import clock
from app.play.state import StoredGame
from app.rules.history import Status

STREAK_GRACE = 15 * clock.MINUTE


class Credit(StrEnum):
    """A win counts for the streak with `board` or `streak`."""

    BOARD = "board"
    STREAK = "streak"
    TOO_LATE = "too_late"
    UNRANKED = "unranked"
    NOT_PLAYED = "not_played"


_NOTES = {
    Credit.STREAK: "The board had closed, but this win counts for your streak.",
    Credit.TOO_LATE: "The board had closed, so this result is unranked.",
    Credit.NOT_PLAYED: "Given up before the first move, so you can still play it.",
}


def streak_closes_at(game: StoredGame) -> int | None:
    """None where no win would count for the streak."""
    if game.board_closes_at is None or not (game.ranked or game.retry):
        return None
    return game.board_closes_at + STREAK_GRACE


def credit_of(game: StoredGame) -> Credit | None:
    """None for a game that is open, or on no day's deal."""
    if game.finished_at is None or not (game.day or game.past_day):
        return None
    if game.untouched:
        return Credit.NOT_PLAYED
    won, closes_at = game.status == Status.WON, streak_closes_at(game)
    if closes_at is None or (game.retry and not won):
        return Credit.UNRANKED
    # After its day the seed is public, and the result proves nothing.
    if game.ranked and game.finished_at < closes_at - STREAK_GRACE:
        return Credit.BOARD
    return Credit.STREAK if won and game.finished_at < closes_at else Credit.TOO_LATE


def note_on(game: StoredGame) -> str | None:
    """Why a finished daily deal is not on its board."""
    credit = credit_of(game)
    if game.retry and credit is Credit.STREAK:
        return "This win counts for your streak. Only a first try stands on the board."
    if game.retry and credit and game.status != Status.WON:
        return "Only a first try stands on the board."
    if credit is Credit.UNRANKED and game.past_day:
        return "Played after its day, so it is unranked."
    if credit is Credit.UNRANKED:
        return "Dealt to a guest before you signed in, so it is unranked."
    return _NOTES.get(credit) if credit else None
