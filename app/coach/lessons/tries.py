"""A try at one position of a lesson, judged afresh from its moves."""

from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel, Field

from app.coach.lessons.lesson import Lesson
from app.coach.puzzles.dead_ends import explore
from app.coach.puzzles.demonstrations import Demonstration, Demonstrator, plain_scene
from app.coach.puzzles.presenting import present_unstored, unstored_game
from app.coach.puzzles.puzzle import check, positions_along
from app.message_field import MessageText
from app.messages import _
from app.play.state import StoredGame
from app.rules.autoplay import Autoplay
from app.rules.errors import IllegalMove
from app.rules.history import Status
from app.rules.moves import Action, Command, Move, parse_move
from app.rules.position import Position

# A learner sees each card move by their own hand.
_AUTOPLAY = Autoplay.OFF


class Feedback(BaseModel):
    point: MessageText | None = Field(
        default=None, description="What it shows, once the goal is reached."
    )
    demonstration: Demonstration | None = Field(
        default=None, description="Why the last move loses; after `resign`, the answer."
    )


class LessonTry:
    def __init__(self, lesson: Lesson, number: int, actions: Sequence[Action]) -> None:
        self._id, self._rules = f"{lesson.id}-{number}", lesson.game
        self._exercise = lesson.exercises[number - 1]
        self._start = lesson.start_of(self._exercise)
        self._is_goal = partial(self._exercise.goal, self._rules, self._start)
        self._demonstrator = Demonstrator(self._rules, _AUTOPLAY, plain_scene)
        self._actions = actions
        self._positions = [self._start]
        self._moves: list[Move] = []
        self.status = Status.PLAYING
        for action in actions:
            self._play(action)

    def as_game(self) -> StoredGame:
        made, position = list(map(str, self._actions)), self._positions[-1]
        return unstored_game(self._id, self._rules, _AUTOPLAY, position, made, self.status)

    def judged(self) -> dict[str, object]:
        """As a Game, with `lesson`. This may search, so it is slow."""
        feedback = self._feedback()
        scene = plain_scene(self._rules, self._positions[-1])
        return present_unstored(self.as_game(), scene) | {"lesson": feedback.model_dump()}

    def _play(self, action: Action) -> None:
        if self.status is not Status.PLAYING:
            raise IllegalMove(_("This position is over. Start it again."))
        if action is Command.RESIGN:
            self.status = Status.LOST
        elif isinstance(action, Command):
            raise IllegalMove(_("A lesson has no {command}.", command=action.value))
        else:
            play = check(self._rules, self._positions[-1], action)
            self._moves.append(play.move)
            self._positions.append(self._rules.carry_out(self._positions[-1], play))
            self.status = Status.WON if self._is_goal(self._positions[-1]) else Status.PLAYING

    def _feedback(self) -> Feedback:
        exercise = self._exercise
        if self.status is Status.WON:
            return Feedback(point=exercise.point)
        if self.status is Status.LOST:
            answer = self._demonstrator.line(self._start, _moves(exercise.answer), exercise.point)
            return Feedback(demonstration=answer)
        if not self._moves:
            return Feedback()
        *_, before, position = self._positions
        best_try = explore(self._rules, position, _AUTOPLAY, self._is_goal)
        if not best_try.is_dead_end:
            return Feedback()
        self.status = Status.LOST
        loss = self._demonstrator.loss(before, self._moves[-1], self._trap(position), best_try)
        return Feedback(demonstration=loss)

    def _trap(self, position: Position) -> str | None:
        """The lesson's own words, if this is where one of its traps leads."""
        for line, reason in self._exercise.traps.items():
            end = positions_along(self._rules, self._start, _moves(line), _AUTOPLAY)[-1]
            if self._rules.key(end) == self._rules.key(position):
                return reason
        return None


def _moves(line: str) -> list[Move]:
    return list(map(parse_move, line.split()))
