"""Pages that are the same whoever has played: the rules, dialogs, and refusals."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from app.rules.games import GAMES
from app.rules.games.poker import POINTS
from tests.browser.pages.checks import assert_fits, assert_sound
from tests.support.browsing import PHONE

# Quicker than going there.
SHOW_BODY_OF = """async (path) => {
    const text = await (await fetch(path)).text();
    document.body = new DOMParser().parseFromString(text, "text/html").body;
}"""
PARTS = ["article h2", "article dt", ".at-a-glance section li", ".diagram use"]
TEXTS_OF = "parts => parts.map(part => [...document.querySelectorAll(part)].map(e => e.innerText))"


def test_dialogs_are_accessible_and_close_on_escape(page):
    for path, button in (("/rules/canfield", "Canfield options"), ("/history", "Import a game")):
        page.goto(path)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_sound(page)
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_every_game_has_its_rules(new_page):
    page = new_page(PHONE)
    page.goto("/rules/golf")
    for game in GAMES.values():
        page.evaluate(SHOW_BODY_OF, f"/rules/{game.id}")
        headings, terms, points, cards = page.evaluate(TEXTS_OF, PARTS)
        assert {"Goal", "The deal", "Moves", "Scoring", "Tips"} <= set(headings)
        assert [term for term in terms if term != "Version"] == [
            option.label for option in game.known_options
        ]
        assert (len(points), len(cards) >= 6) == (3, True)
        assert_fits(page)


def test_the_poker_page_has_the_points_that_the_game_gives(page):
    page.goto("/rules/poker")
    rows = [row.split("\t") for row in page.locator("article tr:has(td)").all_inner_texts()]
    printed = {hand: {"american": int(us), "english": int(uk)} for hand, us, uk in rows}
    assert printed == {hand.value: points for hand, points in POINTS.items() if points["english"]}


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/rules/bridge", 404, "Choose from klondike"),
        ("/daily/bridge", 404, "Choose from klondike"),
        ("/races/nothing", 404, "no such race"),
        ("/challenges/nothing", 404, "no such challenge"),
        ("/leaderboard?game=golf&option=wrap:maybe", 422, "Choose from no, queens, yes"),
        ("/leaderboard?game=golf&page=0", 422, "page"),
        ("/stats?game=<b>x</b>", 422, "&lt;b&gt;x"),
        ("/history?cursor=x", 422, "not a page of your games"),
        ("/history?status=drawn", 422, "playing"),
        ("/daily?day=9999-12-31", 422, "can be played from"),
        ("/daily/golf?day=0001-01-01", 422, "can be played from"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(server, path, status, cause):
    answer = httpx.get(server.url + path, verify=False)
    assert answer.status_code == status
    assert cause in re.search(r'class="empty.*?<p>(.*?)</p>', answer.text, re.DOTALL)[1]
    assert "Back to the games" in answer.text
