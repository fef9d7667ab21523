"""Which simple player grades a game's deals. The solver is imported only when one plays."""

from enum import Enum, auto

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
    if grader is Grader.TIDY:
        from app.solver.hints.sampling.simple import tidy_wins

        return 1000 * tidy_wins(game, start, _TIDY_TRIES) // _TIDY_TRIES
    if grader is Grader.THUMB:
        from app.solver.hints.sampling.simple import simple_wins as wins_of

        tries = _THUMB_TRIES
    else:
        from app.solver.greedy import greedy_wins

        wins_of, tries = greedy_wins, _GREEDY_TRIES
    first = tries // 5
    wins = wins_of(game, start, first)
    if wins >= _CLEAR_WINS:
        return 1000 * wins // first
    return 1000 * (wins + wins_of(game, start, tries - first, seed=1)) // tries
