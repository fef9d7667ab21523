import re
from contextlib import closing
from itertools import pairwise

from playwright.sync_api import expect

from app.db.database import Database
from tests.support.browsing import PHONE
from tests.support.puzzles import add_ready_puzzle, losing_line
from tests.support.server import wait_for
from tests.support.table import PILES, Table

# A demonstration moves on by itself, so a look from outside could miss a position.
RECORD_SCENES = f"""() => {{
    window.scenes = [];
    const record = () => {{
        if (scenes.length || document.querySelector(".hinted")) scenes.push(({PILES})());
    }};
    new MutationObserver(record).observe(document.body, {{ subtree: true, childList: true }});
}}"""


def next_table(page, leave):
    address = page.url
    leave()
    page.wait_for_url(lambda url: url != address and re.search(r"/puzzles/\w{14}", url))
    return Table(page)


def solve_first(page, kind, puzzle, by):
    task, solution = page.get_by_role("region", name="Puzzle"), list(map(str, puzzle.solution))
    page.goto(f"/puzzles?game={kind}")
    page.get_by_role("link", name="Next puzzle").click()
    next_table(page, page.get_by_role("button", name="Start").click).play_all(solution, by)
    expect(task).to_contain_text(re.compile(r"Solved! The win holds\.\s+The (answer|key move)"))
    assert int(page.locator("#rating").inner_text()) > 1200
    return task, solution


def test_a_puzzle_without_a_stock_is_solved_by_drags(new_page, server):
    with closing(Database(server.database)) as database:
        puzzle = add_ready_puzzle(database, "freecell")
    solve_first(new_page(), "freecell", puzzle, "drag")


def test_a_puzzle_is_solved_and_the_next_is_missed_and_tried_again(new_page, server):
    page, kind, by = new_page(PHONE), "tripeaks", "touch"
    with closing(Database(server.database)) as database:
        puzzle, _ = (add_ready_puzzle(database, kind) for _ in range(2))
    task, solution = solve_first(page, kind, puzzle, by)
    rating = page.locator("#rating")

    table = next_table(page, page.get_by_role("link", name="Next puzzle").click)
    expect(task).to_contain_text("Only one way still wins.")
    expect(task.locator("#stock-cards .card-symbol")).to_have_count(len(table.shown()["s"]))
    expect(table.button("Hint")).to_have_count(0)
    table.button("Give up").click()
    expect(page.get_by_role("dialog")).to_contain_text("it counts as missed")
    table.button("Keep playing").click()
    table.play_all(losing_line(kind, puzzle), by)
    expect(task).to_contain_text(re.compile(r"That loses the game\.\s+\w"))
    expect(page.locator(".arrow.mistaken")).to_have_text("Loses")
    fallen = rating.inner_text()
    answer = page.request.get(f"/api/puzzles/{table.id}/answer").json()["answer"]
    page.evaluate(RECORD_SCENES)
    table.button("Show answer").click()
    expect(task).to_contain_text(answer["text"])
    first_step = (answer["start"]["piles"], answer["steps"][0]["then"]["piles"])
    wait_for(lambda: first_step in pairwise(page.evaluate("scenes")))

    table = next_table(page, table.button("Try again").click)
    expect(task).to_contain_text(answer["text"])
    expect(page.locator(".hinted").first).to_be_attached()
    expect(page.locator(".card.face-down")).to_have_count(len(answer["start"]["face_down"]))
    table.play_all(solution, by)
    expect(task).to_contain_text("Solved!")
    expect(rating).to_have_text(fallen)
    table.button("More").click()
    table.button("Play this position as a game").click()
    page.wait_for_url(re.compile("/games/"))
    assert Table(page).stored()["game"] == kind
