from playwright.sync_api import expect

from app.coach.lessons.catalogue import LESSONS
from tests.support.browsing import PHONE, assert_accessible
from tests.support.table import Table


def test_a_visitor_takes_a_lesson_and_sees_it_ticked_off(new_page):
    page, lesson = new_page(PHONE), LESSONS["klondike-only-place"]
    task = page.get_by_role("region", name="Lesson", exact=True)

    def follow(name):
        with page.expect_navigation():
            page.get_by_role("link", name=name).click()
        return Table(page)

    page.goto("/lessons")
    table = follow(lesson.title)
    expect(page.get_by_role("dialog")).to_contain_text(lesson.text)
    table.button("Try it").click()
    [(trap, reason)] = lesson.exercises[0].traps.items()
    table.play(trap, "touch")
    expect(task).to_contain_text(f"That loses the game. {reason}")
    table.button("Show me").click()
    expect(task).to_contain_text("Watch, then try it yourself.")
    expect(page.locator('[data-pile="t4"] [data-card="JH"]')).to_be_visible()
    assert page.context.cookies() == []

    for exercise, link in zip(lesson.exercises, ["Try again", *["Next position"] * 2], strict=True):
        follow(link).play_all(exercise.answer.split(), "touch")
        expect(task).to_contain_text(exercise.point)
    expect(task).to_contain_text("Lesson done!")
    assert_accessible(page)
    page.get_by_role("link", name="All lessons").last.click()
    expect(page.get_by_role("listitem").filter(has_text="✓ Done")).to_contain_text(lesson.title)
    assert_accessible(page)
