"""A stored game as its player may see it: the Game of the API.

`web/api/models.py` defines its fields. It is a plain dict here, since every move sends one.
"""

from functools import lru_cache

from app import clock
from app.play.daily_credit import board_closes_at, note_on, streak_closes_at
from app.play.kinds import contest_fields
from app.play.outcome import outcome_of
from app.play.state import LONGEST_PAUSE, StoredGame
from app.rules.game import Game
from app.rules.serialization import unpack
from app.rules.view import View, view_of


def seconds(millis: int) -> float:
    return round(millis / clock.SECOND, 1)


def present(game: StoredGame) -> dict[str, object]:
    rules, playing = game.rules, game.playing
    return {
        "id": game.id,
        "game": game.game,
        "options": rules.options,
        "seed": game.seed if game.seed_is_public else None,
        "ranked": game.ranked,
        "version": game.version,
        "status": game.status,
        "ending": None if playing else game.ending,
        "outcome": outcome_of(game).value,
        "score": game.score,
        "moves": game.moves,
        "seconds": seconds(game.millis),
        "undos": game.undos,
        "hints": game.hints,
        **_view(rules, game.position, playing),
        "can_undo": playing and rules.allows_undo and game.depth > 0,
        "can_redo": playing and game.depth < game.height,
        "can_hint": playing and game.allows_hints,
        "last_move": game.last_request or None,
        "clock": _running_clock(game) if playing else None,
        "autoplay": game.autoplay,
        "shared": game.shared,
        "winnable": game.winnable,
        "level": game.level,
        **contest_fields(game),
        "board_closes_at": board_closes_at(game),
        "streak_closes_at": streak_closes_at(game),
        "daily_note": None if playing else note_on(game),
    }


def is_stuck_now(game: StoredGame) -> bool:
    """Whether its player was shown a dead end at this position."""
    return _view(game.rules, game.position, True)["stuck"]


def _running_clock(game: StoredGame) -> dict[str, int] | None:
    if game.contest and game.contest.live and game.contest.closes_at:
        return {"since": game.played_at, "until": game.contest.closes_at}
    if game.moved_at is None:
        return None
    return {"since": game.moved_at, "until": game.moved_at + LONGEST_PAUSE}


# A move's answer and the event that follows it show the same position.
@lru_cache(maxsize=256)
def _view(rules: Game, position: str, playing: bool) -> View:
    return view_of(rules, unpack(rules, position), playing)
