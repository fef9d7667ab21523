"""What a finished daily deal counts for. The table, the daily page and the board all ask here."""

from enum import StrEnum

from app import clock
from app.messages import _
from app.play.kinds import Kind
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


def is_retry(game: StoredGame) -> bool:
    return game.contest is not None and game.contest.kind == Kind.RETRY


def board_closes_at(game: StoredGame) -> int | None:
    """None where no result would stand on a day's board."""
    return game.contest.closes_at if game.deal_day and game.contest and game.ranked else None


def streak_closes_at(game: StoredGame) -> int | None:
    """None where no win would count for the streak."""
    if not (game.deal_day and game.contest and game.contest.closes_at):
        return None
    counts = game.ranked or (is_retry(game) and not game.handed_over)
    return game.contest.closes_at + STREAK_GRACE if counts else None


def credit_of(game: StoredGame) -> Credit | None:
    """None for a game that is open, or on no day's deal."""
    if game.finished_at is None or not game.deal_day:
        return None
    if game.untouched:
        return Credit.NOT_PLAYED
    won, closes_at = game.status == Status.WON, streak_closes_at(game)
    if closes_at is None or (is_retry(game) and not won):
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
        return _("Given up before the first move, so you can still play it.")
    if game.status != Status.WON and game.contest and not (game.ranked or is_retry(game)):
        return _("This deal was begun as a guest, so it is not on the leaderboard.")
    if game.status != Status.WON:
        return _("Only a first try that ends on its own day goes on the leaderboard.")
    if credit is Credit.STREAK and is_retry(game):
        return _("This win counts for your streak. Only a first try goes on the leaderboard.")
    if credit is Credit.STREAK:
        return _("The leaderboard had closed, but this win counts for your streak.")
    if credit is Credit.UNRANKED and game.contest:
        return _("This deal was begun as a guest, so the win counts only for the month’s trophy.")
    return _("This win came after its day, so it counts only for the month’s trophy.")
