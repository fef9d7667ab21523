"""What a lesson is made of."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from app.coach.lessons.boards import set_up
from app.rules.game import Game
from app.rules.position import Position

# Whether a position is the goal, given the start.
Goal = Callable[[Game, Position, Position], bool]


class Exercise(NamedTuple):
    task: str
    # As `set_up` reads it.
    board: str
    goal: Goal
    answer: str
    # What is said once it is done.
    point: str
    # Lines that tempt a beginner, each with the reason why its last move loses.
    traps: Mapping[str, str] = {}


class Lesson(NamedTuple):
    game: Game
    # None for the lesson on how to play.
    theme: str | None
    title: str
    text: str
    exercises: tuple[Exercise, Exercise, Exercise]

    @property
    def id(self) -> str:
        """Stored, so it never changes."""
        return f"{self.game.id}-{self.theme or 'basics'}"

    def start_of(self, exercise: Exercise) -> Position:
        return set_up(self.game, exercise.board)


def win(game: Game, start: Position, position: Position) -> bool:
    return game.is_won(position)


def turn_up(game: Game, start: Position, position: Position) -> bool:
    """Any one card of the tableau."""
    names = game.table.tableau.names
    return any(position.piles[name].down != start.piles[name].down for name in names)


def turn_up_all(game: Game, start: Position, position: Position) -> bool:
    return not any(position.piles[name].down for name in game.table.tableau.names)


def finish_suit(game: Game, start: Position, position: Position) -> bool:
    return game.home_count(position) > game.home_count(start)


def send_up(*cards: str) -> Goal:
    def are_up(game: Game, start: Position, position: Position) -> bool:
        return {*cards} <= {c for name in game.foundations for c in position.piles[name].cards}

    return are_up
