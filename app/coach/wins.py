"""Wins that begin with given moves, and that autoplay does not upset. For solver processes."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate

from app.coach.plans import hint_along
from app.coach.review.winning_line import Stride, follow, moves_in
from app.messages import _
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.outcome import Verdict
from app.solver.review import review_line
from app.solver.search import solve
from app.teaching.hints import Hint

# Autoplay can upset a line once for each Ace.
_MENDS, _SECONDS_A_MEND = 4, 1


def win_after(
    game: Game, start: Position, opening: Sequence[Move], seconds: float
) -> tuple[Move, ...]:
    """A win that starts with all of the opening, or else with its first move. Empty if none."""
    for kept in dict.fromkeys((tuple(opening), tuple(opening[:1]))):
        found = solve(game, reduce(game.play, kept, start), seconds / 2)
        win = (*kept, *found.moves)
        # One that takes the first move back owes nothing to it.
        _, *later = map(game.key, accumulate(win, game.play, initial=start))
        if found.verdict is Verdict.WINNABLE and game.key(start) not in later:
            return win
    return ()


def with_autoplay(
    game: Game, start: Position, win: Sequence[Move], autoplay: Autoplay
) -> Sequence[Move]:
    """Where autoplay upsets the win, the solver looks for another way on. The first move stays."""
    kept: list[Stride] = []
    strides = follow(game, start, win, autoplay)
    for _mend in range(_MENDS):
        if game.is_won((kept + strides)[-1].position):
            break
        again = review_line(game, [start, *(s.position for s in strides)], _SECONDS_A_MEND)
        if not again.last_winnable:
            break
        kept += strides[: again.last_winnable]
        start = kept[-1].position
        strides = follow(game, start, again.winning_line, autoplay)
    return moves_in(kept + strides) if game.is_won((kept + strides)[-1].position) else win


def hint_to_win(game: Game, position: Position, autoplay: Autoplay, seconds: float) -> Hint:
    """The first move of a win, with the rest as its plan; or why there is none."""
    verdict, win = solve(game, position, seconds)[:2]
    if verdict is Verdict.UNWINNABLE:
        return Hint(None, _("No win is left from here."))
    if verdict is Verdict.UNKNOWN:
        return Hint(None, _("No win was found in time."))
    strides = follow(game, position, with_autoplay(game, position, win, autoplay), autoplay)
    hint = hint_along(game, position, [stride.move for stride in strides], autoplay)
    return hint or Hint(None, _("Autoplay spoils this win. Set it to Safe."))
