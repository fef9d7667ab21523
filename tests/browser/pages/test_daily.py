from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.pages.people import today
from tests.support.table import STILL, Table

# As over plain HTTP on a home network.
NO_CLIPBOARD_API = "delete Navigator.prototype.clipboard"


def test_one_try_a_streak_and_a_result_to_paste(new_page, guest):
    page = guest.use(new_page(**STILL))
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


def test_a_past_day_is_played_unranked(page, guest):
    guest.use(page).goto("/daily")
    page.get_by_role("link", name="Month before").click()
    day = today(guest).replace(day=1) - timedelta(days=1)
    expect(page.locator("#month")).to_have_text(f"{day:%B %Y}")
    page.get_by_text("More deals").click()
    page.get_by_role("button", name="Play Golf").click()
    game = Table(page).stored()
    assert (game["ranked"], game["day"]) == (False, None)
    assert game["seed"] == guest.post("/api/daily", game="golf", day=str(day))["seed"]
