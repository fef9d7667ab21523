"""Choosing the line that a hint comes from."""

import math
from collections.abc import Iterator, Sequence

from app.rules.game import Game
from app.rules.games.poker import Poker
from app.rules.moves import Move
from app.rules.position import Position
from app.solver import search
from app.solver.hints.lookahead import nearest_progress
from app.solver.hints.plans import Plan, checked
from app.solver.hints.reasons import GAME_OVER, NO_USEFUL_MOVE, reason_for
from app.solver.hints.sampling.choice import STYLES, best_line, load
from app.solver.hints.sampling.poker import best_row
from app.solver.hints.seen import as_seen
from app.solver.outcome import Hint, Verdict

# The states that the solver may visit for one hint.
_SOLVER_STATES: dict[str, int] = {}
_GENERAL_STATES = 400


def hint(game: Game, line: Sequence[Position], plan: Sequence[Move] = ()) -> Hint:
    """The move to make in the last position of `line`, and why.

    `plan` is that of the previous hint, if the player has just followed it.
    """
    if game.is_over(line[-1]):
        return Hint(None, GAME_OVER)
    position = as_seen(line[-1])
    chosen = _choose(game, position, line, plan)
    if chosen is None:
        return Hint(None, NO_USEFUL_MOVE)
    return Hint(chosen.moves[0], reason_for(game, position, chosen), chosen.moves[1:])


def warm_up(game: Game) -> None:
    """Compile or load all that this game's hints need, so that the first is as quick as any."""
    search.warm_up(game)
    if isinstance(game, Poker):
        best_row(game, game.start("1"))
    elif game.id in STYLES:
        load(game)


def _choose(
    game: Game, position: Position, line: Sequence[Position], moves: Sequence[Move]
) -> Plan | None:
    kept = checked(game, position, moves) if moves else None
    has_news = len(line) > 1 and line[-2].unseen_count() != position.unseen_count()
    if kept and (kept.wins or (kept.moves == tuple(moves) and not has_news)):
        return kept
    for fresh in _fresh_lines(game, position):
        if plan := checked(game, position, fresh):
            return plan
    return kept


def _fresh_lines(game: Game, position: Position) -> Iterator[Sequence[Move]]:
    """Lines to offer, the best first."""
    if isinstance(game, Poker):
        yield best_row(game, position)
    if not position.unseen():
        states = _SOLVER_STATES.get(game.id, _GENERAL_STATES)
        solution = search.solve(game, position, math.inf, states)
        if solution.verdict is Verdict.WINNABLE:
            yield solution.moves
    yield best_line(game, position) if game.id in STYLES else nearest_progress(game, position)
