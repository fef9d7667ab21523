"""Which simple player grades a game's deals. The solver is imported only when one plays."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache

from app.rules.game import Game
from app.rules.position import Position
from app.solver.compiling import can_compile

_THUMB_TRIES, _GREEDY_TRIES, _TIDY_TRIES = 1000, 50, 8
# So many wins in the first fifth of the tries are enough to go by.
_CLEAR_WINS = 10
# Here the greedy player wins a third of the deals that rules of thumb never do.
_BETTER_BY_GREED = ("dozen",)


class Grader(Enum):
    # Compiled rules of thumb, with random slips.
    THUMB = auto()
    # For Spider's family with several suits, where rules of thumb hardly ever win.
    TIDY = auto()
    # Plays through the rules themselves, and so can play anything.
    GREEDY = auto()


def grader_for(game: Game) -> Grader:
    from app.solver.hints.sampling.styles import style_for

    style = style_for(game) if can_compile() else None
    if style is None or game.id in _BETTER_BY_GREED:
        return Grader.GREEDY
    return Grader.TIDY if style.goes_by_tidiness else Grader.THUMB


def wins_in_a_thousand(game: Game, start: Position) -> int:
    grader = grader_for(game)
    wins_of, tries = _player(grader)
    if grader is Grader.TIDY:
        # Each of its tries is stronger than the one before, so the first few are no sample.
        return 1000 * wins_of(game, start, tries) // tries
    first = tries // 5
    wins = wins_of(game, start, first)
    if wins >= _CLEAR_WINS:
        return 1000 * wins // first
    return 1000 * (wins + wins_of(game, start, tries - first, seed=1)) // tries


@cache
def load_grader(game: Game) -> None:
    """Only its own code: compiling all of the hints' could take a grading job past its limit."""
    if (grader := grader_for(game)) is not Grader.GREEDY:
        wins_of, _ = _player(grader)
        wins_of(game, game.start("1"), 1)


def _player(grader: Grader) -> tuple[Callable[..., int], int]:
    """What counts its wins, and the tries that it gets."""
    if grader is Grader.GREEDY:
        from app.solver.greedy import greedy_wins

        return greedy_wins, _GREEDY_TRIES
    from app.solver.hints.sampling.simple import simple_wins, tidy_wins

    return (tidy_wins, _TIDY_TRIES) if grader is Grader.TIDY else (simple_wins, _THUMB_TRIES)
