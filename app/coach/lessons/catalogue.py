"""All lessons, in the order in which they are best taken."""

from app.coach.lessons import freecell, klondike, spider
from app.coach.lessons.lesson import Lesson
from app.errors import NotFound

LESSONS = {each.id: each for each in (*klondike.LESSONS, *spider.LESSONS, *freecell.LESSONS)}


def lesson_named(lesson_id: str, number: int = 1) -> Lesson:
    """One that has an exercise of this number, from 1."""
    lesson = LESSONS.get(lesson_id)
    if lesson is None or not 1 <= number <= len(lesson.exercises):
        raise NotFound("lesson")
    return lesson
