"""Lessons. A try is not stored: each request has all of its moves."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field

from app.coach.lessons.catalogue import lesson_named
from app.coach.lessons.progress import LessonProgress, progress_of, tick_off
from app.coach.lessons.tries import Feedback, LessonTry
from app.play.turns import objection
from app.rules.history import Status
from app.rules.moves import parse_action
from app.web.api.models import Body, Game, Text, api_router
from app.web.api.moves import Explanation, subject_of
from app.web.caller import Asking
from app.web.responses import json_response

router = api_router("lessons")
MOST_MOVES = 200


class Lessons(BaseModel):
    lessons: list[LessonProgress]


class LessonMoves(Body):
    moves: list[Text] = Field(default=[], max_length=MOST_MOVES, examples=[["AH-f"]])


class LessonGame(Game):
    """`status` is `won` once the goal is reached, and `lost` once it is out of reach."""

    lesson: Feedback


def try_of(lesson_id: str, number: int, moves: list[str]) -> LessonTry:
    return LessonTry(lesson_named(lesson_id, number), number, list(map(parse_action, moves)))


@router.get("/lessons")
async def list_lessons(caller: Asking) -> Lessons:
    progress = await caller.database.read(progress_of, await caller.id())
    return Lessons(lessons=list(progress.values()))


@router.post("/lessons/{lesson_id}/{number}", response_model=LessonGame)
async def play_lesson(caller: Asking, lesson_id: str, number: int, body: LessonMoves) -> Response:
    """The position after these moves. Reaching its goal ticks it off; `resign` shows the answer."""
    game = await caller.replay(lambda _: try_of(lesson_id, number, body.moves).judged())
    if game["status"] == Status.WON.value:
        player = await caller.player_or_new_guest()
        await caller.database.write(tick_off, player.id, lesson_id, number)
    return json_response(game)


@router.get("/lessons/{lesson_id}/{number}/explanation")
async def explain_refusal_in_lesson(
    lesson_id: str,
    number: int,
    moves: Annotated[list[Text], Query(max_length=MOST_MOVES, default_factory=list)],
    card: Text | None = None,
    move: Text | None = None,
) -> Explanation:
    """Why, after the `moves`, a `card` has no move, or a `move` is not legal."""
    game = try_of(lesson_id, number, moves).as_game()
    return Explanation(version=game.version, reason=objection(game, subject_of(card, move)))
