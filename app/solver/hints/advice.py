"""Choosing the line that a hint comes from. Compiled code is imported only where it is used."""

import math
from collections.abc import Sequence
from functools import cache, partial

from app.rules.game import Game
from app.rules.games.poker import Poker
from app.rules.moves import Move
from app.rules.position import Position
from app.solver import search
from app.solver.compiling import can_compile
from app.solver.hints.effort import Effort
from app.solver.hints.lookahead import nearest_progress, plain_line
from app.solver.hints.plans import Plan, checked, remainder
from app.solver.hints.progress import where_plan_began
from app.solver.hints.sampling.styles import style_for
from app.solver.hints.seen import as_seen
from app.solver.outcome import Verdict
from app.teaching.hints import Hint, hint_from

# How far back a hint looks along the line of play.
_REMEMBERED_STEPS = 200
# The states that the solver may visit for one hint: a count, so that the clock changes no answer.
_COMPILED_STATES = 150_000
_QUICK_SHARE = 0.02
# After the compiled search has found nothing, the plain one looks only for points close by.
_LAST_TRIES = 200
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
    if effort is not Effort.PLAIN and can_compile():
        warm_up(game)
    else:
        effort = Effort.PLAIN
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
    if not can_compile():
        return
    if isinstance(game, Poker):
        _fresh_line(game, as_seen(game.start("1")), Effort.QUICK)
        return
    search.warm_up(game)
    if style := style_for(game):
        from app.solver.hints.sampling.choice import load

        load(game, style)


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
    if effort is Effort.PLAIN:
        return plain_line(game, position)
    share = _QUICK_SHARE if effort is Effort.QUICK else 1
    if isinstance(game, Poker):
        from app.solver.hints.sampling.poker import best_row

        return best_row(game, position, share)
    if not search.is_compiled(game):
        return plain_line(game, position)
    if (style := style_for(game)) is None:
        return _winning_line(game, position, share) or nearest_progress(game, position)
    from app.solver.hints.sampling.choice import best_line

    # The solver pays no heed to redeals, and a thrifty style wins by itself once all is seen.
    winning = () if style.thrifty else _winning_line(game, position, share)
    return (
        winning
        or best_line(game, position, style.reduced(share))
        or (_winning_line(game, position, share) if style.thrifty else ())
        or nearest_progress(game, position, _LAST_TRIES)
    )


def _winning_line(game: Game, position: Position, share: float) -> Sequence[Move]:
    if position.unseen():
        return ()
    return search.solve(game, position, math.inf, int(share * _COMPILED_STATES)).moves
