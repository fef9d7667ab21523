"""The list of lessons, and the table on which one is played."""

from fastapi.responses import HTMLResponse, RedirectResponse

from app.coach.lessons.catalogue import lesson_named
from app.coach.lessons.progress import progress_of
from app.coach.lessons.tries import LessonTry
from app.coach.practice import puzzles_on
from app.players.identity import SignedOutElsewhere
from app.web.caller import Asking
from app.web.pages.page import page, page_router
from app.web.pages.puzzles import task_setup

router = page_router()


@router.get("/lessons")
async def lessons_page(caller: Asking) -> HTMLResponse:
    progress = await caller.database.read(progress_of, await caller.id())
    return await page(caller, "lessons/index.html", lessons=list(progress.values()))


@router.get("/lessons/{lesson_id}")
async def resume_lesson(caller: Asking, lesson_id: str) -> RedirectResponse:
    lesson = lesson_named(lesson_id)
    progress = await caller.database.read(progress_of, await caller.id())
    return RedirectResponse(f"/lessons/{lesson.id}/{progress[lesson.id].next_number}", 303)


@router.get("/lessons/{lesson_id}/{number}")
async def lesson_page(caller: Asking, lesson_id: str, number: int) -> HTMLResponse:
    if await caller.was_signed_out():
        raise SignedOutElsewhere
    lesson = lesson_named(lesson_id, number)
    attempt = LessonTry(lesson, number, [])
    progress = await caller.database.read(progress_of, await caller.id())
    of_game = [each for each in progress.values() if each.game == lesson.game.id]
    return await page(
        caller,
        "lessons/table.html",
        game=attempt.as_game(),
        rules=lesson.game,
        setup=task_setup(lesson.game, attempt.judged(), await caller.player()),
        lesson=lesson,
        number=number,
        done=progress[lesson.id].done,
        later=of_game[of_game.index(progress[lesson.id]) + 1 :],
        on_theme=lesson.theme and puzzles_on(lesson.game.id, lesson.theme),
    )
