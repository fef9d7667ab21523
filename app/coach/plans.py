"""A stored plan has the player's own moves. With what autoplay adds, it may be a whole win."""

from collections.abc import Sequence

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.errors import IllegalMove
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.teaching.hints import Hint, hint_from


def win_from(game: Game, start: Position, plan: Sequence[Move], autoplay: Autoplay) -> list[Move]:
    """The plan with its automatic moves, if that wins; or else nothing."""
    position, line = start, []
    for move in plan:
        try:
            position, automatic = run_autoplay(game, game.play(position, move), autoplay)
        except IllegalMove:
            return []
        line += [move, *automatic]
    return line if game.is_won(position) else []


def hint_along(
    game: Game, position: Position, plan: Sequence[Move], autoplay: Autoplay
) -> Hint | None:
    """The plan's first move, in words that may name any card, if the plan wins."""
    if win := win_from(game, position, plan, autoplay):
        return hint_from(game, position, win, sees_all=True)._replace(plan=tuple(plan[1:]))
    return None
