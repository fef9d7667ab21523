import json

from playwright.sync_api import expect

from tests.browser.pages.people import PASSWORD, REFUSALS, Person


def submit(page, form_name, **fields):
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
    game = guest.deal()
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
    expect(other.locator(f'a[href="/games/{game["id"]}"]')).to_be_visible()
    page.reload()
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
        page.get_by_role("link", name="Export your games").click()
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
    page.goto("/rules")
    for name, value in {"theme": "dark", "felt": "wine", "four-colours": "true"}.items():
        expect(page.locator("html")).to_have_attribute(f"data-{name}", value)
