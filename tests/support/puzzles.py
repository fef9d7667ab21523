"""Puzzles made in the test's own process, from numbered deals."""

from functools import cache

from app.coach.puzzles.collection import add_puzzle
from app.coach.puzzles.composing import from_own_play
from app.coach.puzzles.puzzle import after, is_allowed
from app.rules.games import game_for
from app.rules.history import Status


@cache
def composed(kind, first=1):
    return from_own_play(game_for(kind), None, list(map(str, range(first, first + 2000))), 600)


def add_ready_puzzle(database, kind, first=1):
    with database.writing() as connection:
        add_puzzle(connection, game_for(kind), composed(kind, first))
    return composed(kind, first).puzzle


def losing_line(kind, puzzle):
    """The solution up to the first position with a move that loses, and that move."""
    game, position = game_for(kind), puzzle.holding[0]
    for made, move in enumerate(puzzle.solution):
        for play in game.plays(position):
            verdict = puzzle.judge(game, after(game, position, play))
            if is_allowed(game, play) and verdict is Status.LOST:
                return list(map(str, [*puzzle.solution[:made], play.move]))
        position = after(game, position, game.check(position, move))
    raise AssertionError("no move loses")
