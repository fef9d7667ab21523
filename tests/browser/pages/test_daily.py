import re
from contextlib import closing
from datetime import timedelta

from playwright.sync_api import expect

from app.db.database import Database
from tests.browser.pages.people import today
from tests.support.browsing import PHONE, assert_accessible
from tests.support.dailies import fix_golf_deal, win_golf_deals
from tests.support.table import Table

# As over plain HTTP on a home network.
NO_CLIPBOARD_API = "delete Navigator.prototype.clipboard"


def test_one_try_a_streak_and_a_result_to_paste(new_page, guest):
    page = guest.use(new_page())
    page.add_init_script(NO_CLIPBOARD_API)
    page.goto("/daily")
    page.get_by_text("More deals").click()
    page.get_by_role("button", name="Play Golf").click()
    table = Table(page)
    table.send(["draw", "undo"])
    page.goto("/daily")
    golf = page.get_by_role("region", name="Golf")
    expect(golf.get_by_role("link", name="Continue")).to_have_attribute(
        "href", f"/games/{table.id}"
    )
    game = guest.win(table.stored())

    page.reload()
    expect(page.locator(".figures .value")).to_have_text(["1 of 4", "1 day"])
    expect(page.locator(".calendar [aria-current] a")).to_have_class("won")
    expect(golf.get_by_role("button")).to_have_text(["Share result"])
    golf.get_by_role("button").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    golf.get_by_role("link", name="on the leaderboard").click()
    expect(page.locator(".board .mine")).to_contain_text(guest.name)

    page.goto("/history")
    page.get_by_role("button", name="Import a").click()
    page.get_by_label("Or paste it").press("ControlOrMeta+v")
    pasted = page.get_by_label("Or paste it").input_value()
    assert f"Won · score {game['score']}" in pasted
    assert pasted.endswith(f"/daily/golf?day={game['day']}")


def test_a_lost_deal_a_retry_and_a_trophy(new_page, server, guest):
    page = guest.use(new_page(PHONE))
    last_month = [(today(guest).replace(day=1) - timedelta(days=back)) for back in range(3, 13)]
    with closing(Database(server.database)) as database:
        win_golf_deals(database, guest, *last_month[1:])
        fix_golf_deal(database, last_month[0])

    def play_golf():
        page.get_by_text("More deals").click()
        page.get_by_role("button", name="Play Golf").click()
        return Table(page)

    def win(table):
        table.send(guest.line(table.stored()))
        return page.get_by_role("dialog")

    page.goto("/daily")
    first = play_golf()
    first.send(["draw", "resign"])
    page.get_by_role("dialog").get_by_role("button", name="Try again, with hints").click()
    page.wait_for_url(lambda url: first.id not in url)
    retry = Table(page)
    with page.expect_response("**/hint") as hint:
        retry.button("Hint").click()
    assert hint.value.json()["move"] in retry.stored()["legal"]
    result = win(retry)
    for words in ("Comeback", "counts for your streak"):
        expect(result).to_contain_text(words)
    assert retry.stored()["seed"] is None

    page.goto("/daily")
    expect(page.locator(".figures .value")).to_have_text(["1 of 4", "1 day"])
    page.get_by_role("link", name="Month before").click()
    expect(page.locator(".month-progress")).to_contain_text("1 more day for the bronze trophy")
    page.locator(f"#day-{last_month[0]}").click()
    expect(page.locator(f"[aria-current] #day-{last_month[0]}")).to_be_visible()
    expect(win(play_golf())).to_contain_text(re.compile("bronze", re.IGNORECASE))
    page.goto("/awards")
    expect(page.locator(".shelf li")).to_have_text([f"{last_month[0]:%B %Y}Bronze trophy"])
    assert_accessible(page)
