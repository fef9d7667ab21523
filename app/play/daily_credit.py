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
    if credit in (None, Credit.BOARD):
        return None
    if credit is Credit.NOT_PLAYED:
        return "Given up before the first move, so you can still play it."
    if game.status != Status.WON and game.day and not (game.ranked or game.retry):
        return "This deal was begun as a guest, so it is not on the leaderboard."
    if game.status != Status.WON:
        return "Only a first try that ends on its own day goes on the leaderboard."
    if credit is Credit.STREAK and game.retry:
        return "This win counts for your streak. Only a first try goes on the leaderboard."
    if credit is Credit.STREAK:
        return "The leaderboard had closed, but this win counts for your streak."
    if credit is Credit.UNRANKED and game.day:
        return "This deal was begun as a guest, so the win counts only for the month’s trophy."
    return "This win came after its day, so it counts only for the month’s trophy."
