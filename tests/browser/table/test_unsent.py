"""What a closed table left waiting is sent by whichever page is opened next."""

import re
from contextlib import closing

from playwright.sync_api import expect

from app.db.database import Database
from tests.support.puzzles import add_ready_puzzle
from tests.support.server import wait_for
from tests.support.table import Table


def cut_off(page, seed, moves):
    table = Table.deal(page, "klondike", seed, autoplay="safe")
    page.route("**/api/**", lambda route: route.abort())
    for move in moves:
        table.make(move, by="drag")
    expect(page.locator("#sync")).to_have_text("Offline")
    return table


def test_any_page_sends_moves_and_settings_once_their_table_is_closed(refused_page):
    page, other = refused_page, refused_page.context.new_page()
    table = cut_off(page, "264", ["draw", "2S-t2"])
    table.button("Settings").click()
    page.get_by_label("Four-colour deck").click()
    page.locator("[name=autoplay][value=aces]").check(force=True)
    api = f"/api/games/{table.id}"

    # The open table may yet undo its moves, so they are left to it.
    other.goto("/history")
    wait_for(lambda: other.request.get("/api/settings").json()["four_colours"])
    expect(other.locator("html")).to_have_attribute("data-four-colours", "true")
    other.wait_for_timeout(1000)
    expect(other.get_by_role("button", name="Remove")).to_be_visible()
    game = other.request.get(api).json()
    assert (game["version"], game["autoplay"]) == (0, "aces")

    page.close()
    other.reload()
    expect(other.get_by_role("button", name="Remove")).to_have_count(0)
    record = other.request.get(f"{api}/record").text()
    assert record.split("\n\n")[1].split() == ["draw", "2S-t2", "AS-f*"]
    assert other.evaluate("localStorage.length") == 0


def test_the_table_of_another_game_sends_them_too(refused_page):
    page, other = refused_page, refused_page.context.new_page()
    table = cut_off(page, "28", ["draw", "2H-t7"])
    page.close()
    Table.deal(other, "golf", "1")
    wait_for(lambda: other.evaluate("localStorage.length") == 0)
    assert other.request.get(f"/api/games/{table.id}").json()["last_move"] == "2H-t7"


def test_a_puzzles_move_is_sent_too(refused_page, server):
    page, other = refused_page, refused_page.context.new_page()
    with closing(Database(server.database)) as database:
        move = str(add_ready_puzzle(database, "freecell").solution[0])
    page.goto("/puzzles/next?game=freecell")
    page.get_by_role("button", name="Start").click()
    page.wait_for_url(re.compile(r"/puzzles/\w{10}"))
    table = Table(page)
    page.route("**/moves", lambda route: route.abort())
    table.make(move, by="drag")
    expect(page.locator("#sync")).to_have_text("Offline")
    page.close()
    other.goto("/privacy")
    wait_for(lambda: other.evaluate("localStorage.length") == 0)
    assert other.request.get(f"/api/puzzles/{table.id}").json()["version"] == 1
