"""A newcomer's way to a first win, and what a win looks like."""

import pytest
from playwright.sync_api import expect

from benchmarks.table import downloaded
from tests.browser.pages.people import keep_ready
from tests.support.browsing import PHONE, assert_accessible
from tests.support.table import Table, card
from tests.support.wins import known_win


def deal_a_known_win(route):
    known = {"winnable": True, "level_if_ready": None, "autoplay": "off"}
    route.continue_(post_data=route.request.post_data_json | known)


def hold_the_celebration(page):
    """Or it would end by itself. By now a tap is no longer taken for a move's second."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    expect(page.locator("body")).to_contain_class("celebrating")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_first_visit_to_a_table_is_light(new_page):
    assert downloaded(new_page(PHONE, cold=True, moving=True)) <= 124_000


def test_a_newcomer_is_shown_a_move_wins_and_deals_again(new_page, server):
    page, (_, moves) = new_page(PHONE, moving=True), known_win("klondike")
    keep_ready(server, "klondike")
    page.clock.install()
    page.route("**/api/games", deal_a_known_win, times=1)
    page.goto("/")
    page.get_by_role("button", name="Play Klondike").first.tap()
    table = Table(page)
    expect(page.get_by_text("To win, move every card to the gold frames.")).to_be_visible()
    expect(page.locator(".hint-reason")).to_have_text("Try this: tap the card.")
    page.locator(f"{card('AD')}.hinted").tap()
    assert (table.saved(1), table.stored()["last_move"], table.stored()["hints"]) == (1, "AD-f", 0)
    expect(page.locator(".hinted")).to_have_count(0)

    table.send(["undo", *moves[:-3]])
    table.play_all(moves[-3:], by="swipe")
    expect(page.locator(".trails")).to_be_visible()
    result = page.get_by_role("dialog", name="You won!")
    hold_the_celebration(page)
    # The tap that skips presses nothing else.
    table.button("More").tap()
    expect(page.get_by_role("dialog")).to_have_accessible_name("You won!")
    page.clock.resume()
    expect(page.locator(".trails, .held, .card-body[hidden]")).to_have_count(0)
    expect(result.locator("#earned")).to_contain_text("Your first win at this game")
    expect(result.locator(".actions > :visible")).to_have_text(["New deal", "Review", "Share"])
    assert_accessible(page)
    result.get_by_role("button", name="New deal").tap()
    page.wait_for_url(lambda url: table.id not in url)
    assert Table(page).stored()["game"] == "klondike"
    expect(page.locator("#intro")).to_be_hidden()


@pytest.mark.parametrize(
    ("game", "end"),
    [
        ("golf", lambda page: page.keyboard.press("Escape")),
        ("beleaguered-castle", lambda page: page.clock.run_for(15_000)),
    ],
    ids=["by a key", "by itself"],
)
def test_the_celebration_ends_in_the_result(new_page, game, end):
    page, (seed, moves) = new_page(PHONE, moving=True), known_win(game)
    page.clock.install()
    with page.expect_response("**/cascade.js"):
        table = Table.deal(page, game, seed, made=moves[:-1])
        table.send(moves[-1:])
    hold_the_celebration(page)
    end(page)
    table.assert_won()


def test_the_result_tells_of_a_streak_from_its_second_win(page):
    page.goto("/privacy")
    lines = page.evaluate(
        """async (module) => {
            const { earnedLines } = await import(module);
            const earned = (streak) => ({ bests: [], places: [], streak, best_streak: 3 });
            return [1, 2, 3].map((streak) => earnedLines(earned(streak), { status: "won" }));
        }""",
        "/static/js/result/words.js",
    )
    assert lines == [[], ["2 wins in a row"], ["3 wins in a row, your longest streak"]]
