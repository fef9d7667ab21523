import math

import pytest

from app.coach.puzzles.composing import from_mistake
from app.coach.puzzles.puzzle import AUTOPLAY, after, is_allowed
from app.rules.autoplay import run_autoplay
from app.rules.games import game_for
from app.rules.history import Status
from app.rules.record import read_record
from app.solver import general
from app.solver.budget import Budget
from app.solver.outcome import Verdict
from app.solver.search import solve
from tests.support.puzzles import composed

SLOW_TO_FIND = [pytest.param(kind, marks=pytest.mark.long) for kind in ("klondike", "spider")]


@pytest.mark.parametrize("kind", ["golf", "pyramid", "tripeaks", "freecell", *SLOW_TO_FIND])
def test_every_move_is_judged_as_a_search_finds_it(kind):
    """Losses are proved again by the plain search, which prunes nothing."""
    game, (puzzle, record) = game_for(kind), composed(kind)
    reached = read_record(record).history.position
    assert run_autoplay(game, reached, AUTOPLAY)[0].piles == puzzle.holding[0].piles
    verdicts = []
    for position in puzzle.holding:
        for play in filter(lambda play: is_allowed(game, play), game.plays(position)):
            then = after(game, position, play)
            verdicts.append(puzzle.judge(game, then))
            if verdicts[-1] is Status.LOST:
                assert general.search(game, then, Budget(math.inf)).verdict is Verdict.UNWINNABLE
            else:
                assert solve(game, then, math.inf).verdict is Verdict.WINNABLE
    assert {Status.WON, Status.LOST} <= set(verdicts)


def test_a_move_that_kept_the_win_makes_no_puzzle():
    game, puzzle = game_for("tripeaks"), composed("tripeaks").puzzle
    assert from_mistake(game, None, puzzle.holding[0], puzzle.solution[0], 600) is None
