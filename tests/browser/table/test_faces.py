"""The choice of card faces."""

from playwright.sync_api import expect

from tests.support.server import wait_for
from tests.support.table import Table

TRADITIONAL, MODERN = "use[href*='/cards-traditional.svg#']", "use[href*='/cards.svg#']"


def test_the_traditional_deck_is_fetched_when_chosen_and_then_shows_everywhere(page):
    fetched = []
    page.on("request", lambda request: "traditional" in request.url and fetched.append(request))
    page.goto("/account")
    table = Table.deal(page, "klondike", "28")
    table.play("draw")
    table.button("Settings").click()
    assert fetched == []
    page.get_by_role("radio", name="Traditional").check()
    wait_for(lambda: page.request.get("/api/settings").json()["faces"] == "traditional")
    wait_for(lambda: page.evaluate("1") and fetched)

    def assert_traditional(cards):
        expect(page.locator(f"{cards} {TRADITIONAL}").first).to_be_attached()
        expect(page.locator(f"{cards} {MODERN}")).to_have_count(0)

    assert_traditional(".board")
    for path, cards in (
        (f"/games/{table.id}", ".board"),
        (f"/games/{table.id}/replay", ".board"),
        ("/", ".picture"),
        ("/rules/golf", ".picture"),
    ):
        page.goto(path)
        assert_traditional(cards)
