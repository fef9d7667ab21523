from playwright.sync_api import expect

from tests.browser.pages.people import REFUSALS, keep_ready
from tests.support.browsing import PHONE
from tests.support.table import Table
from tests.support.wins import winning_moves


def test_a_guest_goes_on_with_a_phone_wins_and_is_on_both_boards(new_page, server):
    laptop, phone = new_page(), new_page(PHONE)
    keep_ready(server, "golf")
    laptop.goto("/play/golf?winnable=true")
    first = Table(laptop)
    first.button("Got it").click()
    moves = winning_moves("golf", server.seed_of(first.id))
    first.play(moves[0])

    laptop.goto("/account#pair")
    expect(laptop.get_by_text("--host 0.0.0.0")).to_be_visible()
    expect(laptop.get_by_role("img", name="QR code")).to_be_hidden()
    name = laptop.locator("h1").inner_text()
    phone.goto(laptop.locator("#pairing-link").get_attribute("href"))
    expect(phone.get_by_role("heading", name="Continue on this device?")).to_be_visible()
    assert phone.context.cookies() == []
    phone.get_by_role("button", name="Sign this device in").click()
    expect(laptop.locator("#devices li")).to_have_count(2)
    laptop.go_back()
    first = Table(laptop)

    phone.get_by_role("link", name="Continue Golf").click()
    second = Table(phone)
    second.play(moves[1], by="touch")
    first.assert_agrees(2)
    second.send(moves[2:])
    first.assert_won()

    phone.goto("/leaderboard?game=golf&winnable=true&pure=true")
    mine = phone.get_by_role("row").filter(has_text=name)
    expect(mine.get_by_role("cell").nth(1)).to_have_text(str(first.stored()["score"]))
    replay = mine.get_by_role("link", name="Replay")
    expect(replay).to_have_attribute("href", f"/games/{first.id}/replay")
    phone.get_by_role("radio", name="Win rate").check()
    expect(mine).to_contain_text("100%")


def test_a_typed_code_works_once_and_its_device_can_be_signed_out(new_page, guest):
    first, second = guest.use(new_page()), new_page(tolerate=REFUSALS)
    first.goto("/account")
    first.get_by_role("button", name="Show a code").click()
    expect(first.locator("#pairing-code")).to_be_visible()
    code = first.locator("#pairing-code").inner_text().lower()

    def enter_code():
        second.goto("/account")
        second.get_by_label("Code", exact=True).fill(code)
        second.get_by_role("button", name="Sign this device in").click()

    enter_code()
    expect(second.locator("#who")).to_contain_text(guest.name)
    first.reload()
    first.get_by_role("button", name="Sign out HeadlessChrome").click()
    expect(first.locator("#devices li")).to_have_count(1)
    enter_code()
    expect(second.locator("#redeem").get_by_role("alert")).to_contain_text("wrong, used")


def test_a_code_is_put_away_when_it_runs_out(page, guest):
    page.clock.install()
    guest.use(page).goto("/account#pair")
    expect(page.locator("#pairing-code")).to_be_visible()
    page.clock.fast_forward("05:01")
    expect(page.locator("#pairing-code")).to_be_hidden()
    expect(page.get_by_role("status")).to_contain_text("run out")
