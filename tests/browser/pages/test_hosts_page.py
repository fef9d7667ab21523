import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages.people import PASSWORD, REFUSALS, Person
from tests.support.browsing import PHONE, assert_accessible


@pytest.fixture
def server(new_server):
    return new_server


def confirm(page, title, button, password=PASSWORD):
    form = page.get_by_role("form", name=title)
    if not form.is_visible():
        page.locator("summary", has_text=title).click()
    form.get_by_label("Your password").fill(password)
    form.get_by_role("button", name=button).click()


def test_a_host_sets_up_closes_the_site_invites_and_backs_up(new_page, server):
    Person(server, "Hilda")
    host, phone = new_page(tolerate=REFUSALS), new_page(PHONE, tolerate=REFUSALS)
    host.goto(re.search(r"\S+/set-up#\w+", server.log)[0])
    signing_in = host.get_by_role("form", name="Or sign in first")
    signing_in.get_by_label("Name").fill("Hilda")
    signing_in.get_by_label("Password").fill(PASSWORD)
    signing_in.get_by_role("button").click()
    host.get_by_role("form", name="Become the administrator").get_by_role("button").click()
    expect(host.locator("#reach")).to_contain_text("Only this computer can")

    confirm(host, "Make the site invite-only", "Make it invite-only")
    confirm(host, "Invite somebody", "Make a link")
    shown = host.get_by_role("dialog", name="Your invitation")
    expect(shown).to_contain_text("--host 0.0.0.0")
    phone.goto("/leaderboard")
    expect(phone.get_by_role("heading", name="By invitation only")).to_be_visible()
    phone.goto(shown.get_by_label("Link to share").input_value())
    phone.get_by_role("button", name="Start playing").click()
    expect(phone.get_by_role("link", name="Leaders")).to_be_visible()
    shown.get_by_role("button", name="Done").click()
    expect(host.locator("#log")).to_contain_text("Made an invitation.")

    confirm(host, "Download a backup", "Download", "a wrong one")
    expect(host.locator("#backup .refusal")).to_contain_text("not your present password")
    with host.expect_download() as download:
        confirm(host, "Download a backup", "Download")
    assert Path(download.value.path()).read_bytes().startswith(b"SQLite format 3")
    expect(host.locator("#log")).to_contain_text("Downloaded a backup.")
    assert_accessible(host)
