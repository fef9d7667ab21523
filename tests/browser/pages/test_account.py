import json

import httpx
from playwright.sync_api import expect

from tests.browser.pages.checks import assert_sound
from tests.browser.pages.people import PASSWORD, REFUSALS, Person
from tests.support.table import Table


def submit(page, form_name, /, **fields):
    form = page.get_by_role("form", name=form_name)
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    form.get_by_role("button").click()
    return form


def take_recovery_code(page):
    expect(page.locator("#recovery-code")).to_be_visible()
    code = page.locator("#recovery-code").inner_text()
    with page.expect_event("load"):
        page.get_by_role("button", name="I have saved it").click()
    assert code not in page.content()
    return code


def test_a_guest_opens_an_account_and_recovers_it_elsewhere(new_page, server, guest):
    Person(server, "Zoë")
    game = guest.play(guest.deal(), ["draw"])
    page = guest.use(new_page(tolerate=REFUSALS))
    page.goto("/account")
    form = submit(page, "Create an account", name="ZOË", password=PASSWORD)
    expect(form.get_by_role("alert")).to_contain_text("already has that name")
    expect(form.locator("[name=password]")).to_have_value(PASSWORD)
    submit(page, "Create an account", name="Åsa 山田")
    code = take_recovery_code(page)
    expect(page.locator("h1")).to_have_text("Åsa 山田")

    other = new_page(tolerate=REFUSALS)
    other.goto("/account")
    form = submit(other, "Sign in", name="åsa 山田", password="a wrong guess")
    expect(form.get_by_role("alert")).to_contain_text("do not match")
    other.get_by_text("Forgot your password?").click()
    submit(other, "Recover your account", name="åsa 山田", code=code, password="something new")
    assert take_recovery_code(other) != code
    other.goto("/")
    expect(other.locator(f'a[href="/games/{game["id"]}"]').first).to_be_visible()
    page.get_by_role("link", name="Export your data").click()
    expect(page.locator("#signed-out")).to_contain_text("You were signed out")
    expect(page.locator("h1")).to_have_text("Your account")


def test_password_recovery_code_export_and_deletion(new_page, server):
    person = Person(server, "=2+2")
    game = person.deal()
    page = person.use(new_page(tolerate=REFUSALS))
    page.goto("/account")
    page.get_by_text("Change your password").click()
    submit(page, "Change your password", password=PASSWORD, new_password="another one")
    expect(page.get_by_role("status")).to_contain_text("Password changed")
    page.get_by_text("Get a new recovery code").click()
    submit(page, "Get a new recovery code", password="another one")
    assert take_recovery_code(page) != person.account["recovery_code"]

    page.get_by_role("button", name="Sign out this device").click()
    submit(page, "Sign in", name="=2+2", password="another one")
    expect(page.get_by_role("status")).to_have_text("You are signed in.")
    page.goto("/account")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export your data").click()
    export = json.loads(download.value.path().read_text())
    assert (export["name"], [one["id"] for one in export["games"]]) == ("=2+2", [game["id"]])

    page.get_by_text("Delete your account").click()
    form = submit(page, "Delete everything", password="another one")
    page.get_by_role("button", name="Cancel").click()
    expect(form).not_to_have_attribute("aria-busy", "true")
    assert page.request.get("/api/account").ok
    submit(page, "Delete everything")
    page.get_by_role("dialog").get_by_role("button", name="Delete everything").click()
    expect(page.get_by_role("status")).to_have_text("Everything is deleted.")
    assert page.request.get("/api/account").status == 401


def test_a_visitors_settings_show_at_once_and_are_kept(page):
    page.goto("/account")
    page.get_by_role("radio", name="Dark").check()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("radio", name="Wine").check()
    with page.expect_response(lambda answer: "four_colours" in (answer.request.post_data or "")):
        page.get_by_label("Four-colour deck").check()
    expect(page.get_by_text("Playing as a guest")).to_be_visible()
    expect(page.get_by_role("radio", name="Wine")).to_be_checked()
    page.goto("/privacy")
    for name, value in {"theme": "dark", "felt": "wine", "four-colours": "true"}.items():
        expect(page.locator("html")).to_have_attribute(f"data-{name}", value)


def test_one_choice_stores_both_settings_of_a_tap(page, guest):
    guest.call("PATCH", "/api/settings", one_tap=False, always_obvious=True)
    guest.use(page).goto("/account")
    expect(page.get_by_role("radio", name="Plays the obvious move")).to_be_checked()
    for label, stored in {
        "Picks it up": (False, False),
        "Plays the obvious move": (True, True),
        "Plays its only move": (True, False),
    }.items():
        with page.expect_response("**/api/settings") as saved:
            page.get_by_role("radio", name=label).check()
        assert (saved.value.json()["one_tap"], saved.value.json()["always_obvious"]) == stored


def lose_the_answer(page, path):
    """The request is carried out, but nothing of its answer arrives: not the cookie either."""

    def carry_out(route):
        httpx.post(route.request.url, content=route.request.post_data_buffer, timeout=60)
        route.abort()

    page.route(f"**/api{path}", carry_out, times=1)


def test_a_recovery_code_outlasts_a_lost_answer_and_escape(new_page):
    page = new_page(tolerate="ERR_FAILED")
    page.goto("/account")
    lose_the_answer(page, "/account")
    form = submit(page, "Create an account", name="Lost Answer", password=PASSWORD)
    expect(form.get_by_role("alert")).to_contain_text("cannot be reached")
    page.reload()
    submit(page, "Create an account", name="Lost Answer", password=PASSWORD)
    for _ in range(2):
        expect(page.locator("#recovery-code")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="Close without saving")).to_be_visible()
        page.keyboard.press("Escape")
    code = take_recovery_code(page)

    page.get_by_role("button", name="Sign out this device").click()
    page.get_by_text("Forgot your password?").click()
    lose_the_answer(page, "/recoveries")
    form = submit(page, "Recover your account", name="lost answer", code=code, password="a new one")
    expect(form.get_by_role("alert")).to_contain_text("cannot be reached")
    submit(page, "Recover your account")
    assert take_recovery_code(page) != code
    expect(page.locator("#devices li")).to_have_count(1)


def test_a_guest_is_asked_before_signing_in_and_a_stale_tab_deletes_nobody(new_page, server, guest):
    owner, other = Person(server, "Asked First"), Person(server)
    guest.win(guest.deal(winnable=True))
    page = guest.use(new_page(tolerate=REFUSALS))
    stale = page.context.new_page()
    stale.goto("/account")
    page.goto("/account")
    page.get_by_text("Forgot your password?").click()
    code, dialog = owner.account["recovery_code"], page.get_by_role("dialog")
    for name, fields in [("Recover your account", {"code": code}), ("Sign in", {})]:
        form = submit(page, name, **fields, name=owner.name, password=PASSWORD)
        expect(dialog).to_contain_text(f"1 game as the guest {guest.name}")
        expect(dialog).to_contain_text("the ranking of 1 game (1 won) and all places on the boards")
        page.keyboard.press("Escape")
        expect(form).not_to_have_attribute("aria-busy", "true")
    page.goto(other.post("/api/pairings")["url"])
    page.get_by_role("button", name="Sign this device in").click()
    expect(dialog).to_be_visible()
    assert_sound(page)
    page.get_by_role("button", name="Leave the guest out").click()
    expect(page.locator("#who")).to_contain_text(other.name)
    assert other.get("/api/games")["games"] == []

    stale.get_by_text("Delete this guest").click()
    submit(stale, "Delete everything")
    stale.get_by_role("dialog").get_by_role("button", name="Delete everything").click()
    expect(stale.get_by_role("status")).to_contain_text("Nothing was done")
    expect(stale.locator("h1")).to_have_text(other.name)

    game = other.play(other.deal(), ["draw"])
    submit(stale, "Sign in", name=owner.name, password=PASSWORD)
    stale.get_by_role("button", name="Bring them along").click()
    expect(stale.locator("#who")).to_contain_text(owner.name)
    assert [one["id"] for one in owner.get("/api/games")["games"]] == [game["id"]]


def test_a_page_that_was_signed_out_deals_only_after_a_choice(new_page, server):
    owner = Person(server, "Signed Out")
    page = new_page(tolerate=REFUSALS)

    def sign_in_and_be_signed_out(then):
        submit(page, "Sign in", name=owner.name, password=PASSWORD)
        page.wait_for_url(then)
        owner.call("DELETE", f"/api/devices/{owner.get('/api/devices')['devices'][0]['id']}")

    page.goto("/account?next=/races")
    sign_in_and_be_signed_out(f"{server.url}/races")
    page.get_by_role("button", name="Open the room").click()
    expect(page.locator("#signed-out")).to_be_focused()
    assert_sound(page)
    page.goto("/play/golf?seed=52")
    page.get_by_role("link", name="Sign in").click()
    sign_in_and_be_signed_out("**/games/*")
    assert [game["seed"] for game in owner.get("/api/games")["games"]] == ["52"]
    page.goto("/play/golf")
    expect(page.locator("h1")).to_have_text("You were signed out")
    page.get_by_role("button", name="Play as a new guest").click()
    assert Table(page).stored()["ranked"]
