import math

import pytest

from app.coach.lessons.catalogue import LESSONS
from app.coach.puzzles.dead_ends import explore
from app.coach.puzzles.puzzle import positions_along
from app.rules.autoplay import Autoplay
from app.rules.moves import parse_move
from app.solver.outcome import Verdict
from app.solver.search import solve
from app.teaching.themes import THEMES


def played(lesson, exercise, line):
    moves = map(parse_move, line.split())
    return positions_along(lesson.game, lesson.start_of(exercise), moves, Autoplay.OFF)


def verdict(game, position):
    return solve(game, position, math.inf, 2_000_000, quick=True).verdict


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_each_answer_reaches_its_goal_and_keeps_the_win_and_each_trap_loses(lesson):
    game = lesson.game
    assert lesson.theme is None or lesson.theme in THEMES
    assert lesson.text.count(". ") in (1, 2)
    for exercise in lesson.exercises:
        start, *_, end = positions = played(lesson, exercise, exercise.answer)
        cards = [card for pile in start.piles.values() for card in pile.cards]
        assert len(set(cards)) == len(cards) == len(game.table.pack.cards)
        reached = [exercise.goal(game, start, position) for position in positions]
        assert reached.index(True) == len(positions) - 1, exercise.task
        assert verdict(game, end) is Verdict.WINNABLE, exercise.task
        assert bool(exercise.traps) == bool(lesson.theme)
        for line in exercise.traps:
            *_, before, lost = played(lesson, exercise, line)
            verdicts = verdict(game, before), verdict(game, lost)
            assert verdicts == (Verdict.WINNABLE, Verdict.UNWINNABLE), exercise.task
            assert explore(game, lost, Autoplay.OFF, game.is_won).is_dead_end, exercise.task
