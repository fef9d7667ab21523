"""Choosing the line that a hint comes from."""

import math
from collections.abc import Sequence
from functools import cache

from app.rules.game import Game
from app.rules.games.poker import Poker
from app.rules.moves import Move
from app.rules.position import Position
from app.solver import search
from app.solver.hints.lookahead import nearest_progress
from app.solver.hints.plans import Plan, checked, remainder
from app.solver.hints.progress import where_plan_began
from app.solver.hints.reasons import GAME_OVER, NO_USEFUL_MOVE, reason_for
from app.solver.hints.sampling.choice import STYLES, best_line, load
from app.solver.hints.sampling.poker import best_row
from app.solver.hints.seen import as_seen
from app.solver.outcome import Hint

# The states that the solver may visit for one hint: counts, so that the clock changes no answer.
_SOLVER_STATES = {
    "freecell": 150_000,
    "cruel": 200_000,
    "dozen": 150_000,
    **dict.fromkeys(STYLES, 100_000),
}
_GENERAL_STATES = 400
# Finding a lost plan again gets this fraction of the solver's states.
_SECOND_LOOK = 5


def hint(game: Game, line: Sequence[Position], plan: Sequence[Move] = ()) -> Hint:
    """The move to make in the last position of `line`, and why.

    `plan` is that of the previous hint, if the player has just followed it.
    """
    if game.is_over(line[-1]):
        return Hint(None, GAME_OVER)
    warm_up(game)
    position = as_seen(line[-1])
    carried = plan or _lost_plan(game, position, line)
    kept = checked(game, position, carried)
    has_news = len(line) > 1 and line[-2].unseen_count() != position.unseen_count()
    still_holds = kept and (kept.wins or (kept.moves == tuple(carried) and not has_news))
    chosen = kept if still_holds else _fresh_plan(game, position) or kept
    if chosen is None:
        return Hint(None, NO_USEFUL_MOVE)
    return Hint(chosen.moves[0], reason_for(game, position, chosen), chosen.moves[1:])


@cache
def warm_up(game: Game) -> None:
    """Compile or load all that this game's hints need, now and later in the game."""
    if isinstance(game, Poker):
        best_row(game, as_seen(game.start("1")))
        return
    search.warm_up(game)
    if game.id in STYLES:
        load(game)


def _fresh_plan(game: Game, position: Position) -> Plan | None:
    winning = _winning_line(game, position)
    return checked(game, position, winning or _best_guess(game, position))


def _lost_plan(game: Game, position: Position, line: Sequence[Position]) -> Sequence[Move]:
    """The rest of the line that earlier hints would have given, if the player has kept to it.

    Two fresh lines may each begin by undoing the other's first move; one line cannot.
    """
    start = as_seen(where_plan_began(game, line))
    if start.piles == position.piles:
        return ()
    is_open = not start.unseen()
    moves = _winning_line(game, start, _SECOND_LOOK) if is_open else _best_guess(game, start)
    return remainder(game, start, moves, position)


def _winning_line(game: Game, position: Position, fraction: int = 1) -> Sequence[Move]:
    if position.unseen() or isinstance(game, Poker):
        return ()
    states = _SOLVER_STATES.get(game.id, _GENERAL_STATES) // fraction
    return search.solve(game, position, math.inf, states).moves


def _best_guess(game: Game, position: Position) -> Sequence[Move]:
    if isinstance(game, Poker):
        return best_row(game, position)
    return best_line(game, position) if game.id in STYLES else nearest_progress(game, position)
