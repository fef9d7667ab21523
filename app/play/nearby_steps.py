"""The positions that undo and redo lead to, so that a table can show both at once."""

from collections.abc import Callable, Mapping

from app.play.state import StoredGame
from app.rules.history import Step
from app.rules.view import view_of

STEPS_EACH_WAY = 40
_SEEN = ("piles", "marks", "slots", "dimmed")


def steps_around(
    game: StoredGame, load: Callable[[int, int], Mapping[int, Step]], reach: int | None = None
) -> dict[str, object]:
    """Where undos and redos lead. `load` gives at least the steps from one depth to another."""
    if not (game.playing and game.rules.allows_undo):
        return {"version": game.version, "past": [], "future": []}
    reach = reach or STEPS_EACH_WAY
    first, last = max(0, game.depth - reach), min(game.height, game.depth + reach)
    line = load(first, last)
    seen = [_seen(game, line[at]) for at in range(first, last + 1)]
    here = game.depth - first
    return {
        "version": game.version,
        "past": [*[None] * (first > 0), *seen[:here]],
        "future": [*[None] * (last < game.height), *seen[:here:-1]],
    }


def _seen(game: StoredGame, step: Step) -> dict[str, object]:
    """With no list of moves: an empty one would tell the table that there are none."""
    view = view_of(game.rules, step.position, playing=False)
    return {name: part for name, part in view.items() if name in _SEEN}
