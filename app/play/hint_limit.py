"""The most hints that one game keeps, whether they were given here or offline."""

from app.errors import Refusal
from app.messages import ngettext
from app.play.state import StoredGame
from app.rules.history import MAX_VERSION


def check_room_for_hints(game: StoredGame, count: int) -> None:
    if game.hints + count > MAX_VERSION:
        raise Refusal(
            "too_many_hints",
            ngettext(
                "A game gives at most {count} hint.",
                "A game gives at most {count} hints.",
                MAX_VERSION,
            ),
        )
