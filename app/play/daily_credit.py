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
    return None if game.board_closes_at is None else game.board_closes_at + STREAK_GRACE


def credit_of(game: StoredGame) -> Credit | None:
    """None for a game that is open, or on no day's deal."""
    if game.finished_at is None or not (game.day or game.past_day):
        return None
    if game.untouched:
        return Credit.NOT_PLAYED
    if not game.ranked or game.board_closes_at is None:
        return Credit.UNRANKED
    # After its day the seed is public, and the result proves nothing.
    if game.finished_at < game.board_closes_at:
        return Credit.BOARD
    in_grace = game.finished_at < game.board_closes_at + STREAK_GRACE
    return Credit.STREAK if in_grace and game.status == Status.WON else Credit.TOO_LATE


def note_on(game: StoredGame) -> str | None:
    """Why a finished daily deal is not on its board."""
    credit = credit_of(game)
    if credit is Credit.UNRANKED:
        why = "Played after its day" if game.past_day else "Dealt to a guest before you signed in"
        return f"{why}, so it is unranked."
    return _NOTES.get(credit) if credit else None
