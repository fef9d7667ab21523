"""Choosing the line that a hint comes from."""

import math
from collections.abc import Sequence
from functools import cache, partial

from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver import search
from app.solver.hints.effort import Effort
from app.solver.hints.plans import Plan, checked, remainder, where_plan_began
from app.solver.outcome import Verdict
from app.solver.player import player_for
from app.solver.player.plain import PlainPlayer
from app.solver.player.seen import as_seen
from app.teaching.hints import Hint, hint_from

# How far back a hint looks along the line of play.
_REMEMBERED_STEPS = 200
# For a verdict on the move that a hint passes over.
_OTHER_MOVE_STATES = 2000


def hint(game: Game, line: Sequence[Position], plan: Sequence[Move] = ()) -> Hint:
    """The move to make in the last position of `line`, and why.

    `plan` is that of the previous hint, if the player has just followed it.
    """
    chosen = None if game.is_over(line[-1]) else choose_plan(game, line, plan)
    position = as_seen(line[-1], game.table.pack)
    return hint_from(game, position, chosen.moves if chosen else (), partial(_can_win, game))


def _can_win(game: Game, position: Position) -> bool | None:
    if not search.is_compiled(game):
        return None
    verdict = search.solve(game, position, math.inf, _OTHER_MOVE_STATES, quick=True).verdict
    return None if verdict is Verdict.UNKNOWN else verdict is Verdict.WINNABLE


def choose_plan(
    game: Game, line: Sequence[Position], plan: Sequence[Move] = (), effort: Effort = Effort.FULL
) -> Plan | None:
    """The line that `hint` takes its move from, without the work of putting it into words."""
    position = as_seen(line[-1], game.table.pack)
    carried = plan or _lost_plan(game, position, line, effort)
    kept = checked(game, position, carried)
    has_news = len(line) > 1 and line[-2].unseen_count() != position.unseen_count()
    if kept and (kept.wins or (kept.moves == tuple(carried) and not has_news)):
        return kept
    return checked(game, position, _fresh_line(game, position, effort)) or kept


@cache
def warm_up(game: Game) -> None:
    """Compile or load all that this game's hints need, now and later in the game."""
    search.warm_up(game)
    if (player := player_for(game)).is_compiled:
        start = as_seen(game.start("1"), game.table.pack)
        player.choose(start, Effort.QUICK.value)
        player.estimate(start, None, 1, as_dealt=False)


def _lost_plan(
    game: Game, position: Position, line: Sequence[Position], effort: Effort
) -> Sequence[Move]:
    """The rest of the line that earlier hints would have given, if the player has kept to it.

    Two fresh lines may each begin by undoing the other's first move; one line cannot.
    """
    start = as_seen(where_plan_began(game, line[-_REMEMBERED_STEPS:]), game.table.pack)
    if start.piles == position.piles:
        return ()
    return remainder(game, start, _fresh_line(game, start, effort), position)


def _fresh_line(game: Game, position: Position, effort: Effort) -> Sequence[Move]:
    player = PlainPlayer(game) if effort is Effort.PLAIN else player_for(game)
    return player.choose(position, effort.value)
