"""The result's Share button, and what else a result offers."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.table import Table

# As Safari's, which opens only while the tap is being handled.
SHARE_SHEET = """navigator.share = async ({ text }) => {
    if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
    window.shared = text;
}"""


def test_share_opens_at_the_tap_and_says_when_its_link_is_not_made(new_page):
    page = new_page(PHONE, tolerate="ERR_FAILED")
    page.add_init_script(SHARE_SHEET)
    table = Table.deal(page, "golf")
    table.send(["draw", "resign"])
    expect(table.button("Share")).to_be_visible()
    page.route("**/share", lambda route: route.abort(), times=1)
    table.button("Share").click()
    expect(page.locator("#ending-note")).to_contain_text("The link does not work yet.")
    link = page.evaluate("shared").split()[-1]
    assert page.request.get(link).status == 404
    table.button("Share").click()
    expect(page.locator("#ending-note")).to_be_empty()
    assert (page.evaluate("shared").split()[-1], page.request.get(link).status) == (link, 200)


def test_a_past_daily_deal_opens_from_its_link_and_a_loss_gets_its_verdict(new_page):
    page = new_page()
    day = date.fromisoformat(page.request.get("/api/daily").json()["day"]) - timedelta(days=1)
    page.goto(f"/daily/golf?day={day}")
    page.get_by_role("button", name="Play Golf").click()
    table = Table(page)
    table.send(["draw", "resign"])
    expect(page.locator("#earned")).to_contain_text("This deal could be won.")
    assert table.stored()["past_day"] == str(day)


def test_a_daily_deal_given_up_untouched_is_offered_again(new_page):
    page = new_page()
    page.goto("/daily/golf")
    page.get_by_role("button", name="Play Golf").click()
    table = Table(page)
    dealt = table.stored()
    table.button("Give up").click()
    table.button("Play it after all").click()
    page.wait_for_url(lambda url: table.id not in url)
    again = Table(page).stored()
    assert (again["piles"], again["day"], again["ranked"]) == (dealt["piles"], dealt["day"], True)
