import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.db.database import Database
from tests.support.browsing import DESKTOP, PHONE
from tests.support.puzzles import add_ready_puzzle, losing_line
from tests.support.table import STILL, Table


def next_table(page, leave):
    address = page.url
    leave()
    page.wait_for_url(lambda url: url != address and re.search(r"/puzzles/\w+", url))
    return Table(page)


@pytest.mark.parametrize(
    ("kind", "device", "by"), [("freecell", DESKTOP, "drag"), ("tripeaks", PHONE, "touch")]
)
def test_a_puzzle_is_solved_and_the_next_is_missed_and_tried_again(
    new_page, server, kind, device, by
):
    with closing(Database(server.database)) as database:
        puzzle, _ = (add_ready_puzzle(database, kind) for _ in range(2))
    page, solution = new_page(device, **STILL), list(map(str, puzzle.solution))
    task, rating = page.get_by_role("region", name="Puzzle"), page.locator("#rating")
    page.goto(f"/puzzles?game={kind}")
    next_table(page, page.get_by_role("button", name="Start").click).play_all(solution, by)
    expect(task).to_contain_text("Solved!")
    assert int(rating.inner_text()) > 1200

    table = next_table(page, page.get_by_role("link", name="Next puzzle").click)
    expect(task).to_contain_text("Only one way still wins.")
    expect(task.get_by_role("img")).to_have_count(len(table.shown().get("s", [])))
    expect(table.button("Hint")).to_have_count(0)
    table.button("Give up").click()
    expect(page.get_by_role("dialog")).to_contain_text("it counts as missed")
    table.button("Keep playing").click()
    table.play_all(losing_line(kind, puzzle), by)
    expect(task).to_contain_text("That loses the game. The way from the start:")
    fallen = rating.inner_text()

    table = next_table(page, table.button("Try again").click)
    table.play_all(solution, by)
    expect(task).to_have_text(re.compile(r"Solved! The win holds\.(?!.*rating)"))
    expect(rating).to_have_text(fallen)
    table.button("More").click()
    table.button("Play this position as a game").click()
    page.wait_for_url(re.compile("/games/"))
    assert Table(page).stored()["game"] == kind
