from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.coach.lessons.catalogue import LESSONS
from app.coach.puzzles.collection import stored_puzzle
from app.db.database import Database
from app.db.tables import puzzle_tries
from tests.support.browsing import PHONE, assert_accessible
from tests.support.table import Table

# The last of these fills the cells, and loses.
SEED, CARELESS = "14", ["8S-c2", "KC-c3", "TD-t8", "6C-c1", "2S-c4"]


def solution_of(server, try_id):
    with closing(Database(server.database)) as database, database.writing() as connection:
        attempt = connection.execute(puzzle_tries.select().filter_by(id=try_id)).one()
        return list(map(str, stored_puzzle(connection, attempt.puzzle).puzzle.solution))


@pytest.mark.long
def test_lose_review_try_an_idea_take_the_lesson_and_solve_its_puzzle(new_page, server):
    page, lesson = new_page(PHONE), LESSONS["freecell-last-cell"]

    def follow(name, path):
        page.get_by_role("link", name=name).click()
        page.wait_for_url(path)

    table = Table.deal(page, "freecell", SEED, autoplay="safe")
    table.play_all(CARELESS, "swipe")
    table.button("More").click()
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    page.locator("dialog[open] [value=yes]").click()
    follow("Review", "**/replay")

    expect(page.locator("#practice")).to_contain_text(lesson.title)
    page.locator(".screen").scroll_into_view_if_needed()
    review = page.request.get(f"/api/games/{table.id}/review").json()
    table.make(review["better_move"], "swipe")
    expect(page.locator("#side-verdict")).to_have_text("This can still be won.")
    table.button("Back to the game").click()

    page.goto("/puzzles")
    expect(table.button("Solve FreeCell")).to_be_visible()
    page.go_back()

    link = lesson.title
    for number, exercise in enumerate(lesson.exercises, 1):
        follow(link, f"**/lessons/{lesson.id}/{number}")
        table, link = Table(page), "Next position"
        if number == 1:
            table.button("Try it").click()
        table.play_all(exercise.answer.split(), "swipe")
    expect(page.locator("#task")).to_contain_text("Lesson done!")

    follow("Solve a puzzle", lambda url: "/puzzles/" in url and "/next" not in url)
    table = Table(page)
    expect(page.locator("#task")).to_contain_text("You lost a game of yours here.")
    table.play_all(solution_of(server, table.id), "swipe")
    expect(page.locator("#task")).to_contain_text("Solved!")
    expect(page.locator("#theme")).to_contain_text("Ran out of cells")

    page.goto("/puzzles")
    expect(page.get_by_role("row", name="FreeCell")).to_contain_text("Solved")
    assert_accessible(page)
    page.goto("/stats")
    expect(page.get_by_role("region", name="Your most common mistake")).to_contain_text("cells")
