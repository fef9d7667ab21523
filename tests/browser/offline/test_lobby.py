import pytest
from playwright.sync_api import expect

from tests.support.table import Table

pytestmark = pytest.mark.long


def test_the_lobby_has_its_options_and_the_app_opens_on_the_waiting_game(page, server):
    server.stop()
    page.goto("/")
    page.get_by_role("searchbox").fill("montana")
    expect(page.locator(".tile:visible .face")).to_have_text(["Gaps"])
    page.locator(".banner").get_by_role("button", name="options").click()
    page.get_by_role("button", name="Draw 3", exact=True).click()
    page.get_by_role("button", name="Deal", exact=True).click()
    Table(page).play("draw")
    address = page.url
    page.goto("/")
    expect(page.locator(".gold")).to_have_text(["Continue your game"])
    page.goto("/?launch=true", wait_until="commit")
    page.wait_for_url(address)
    assert len(Table(page).shown()["w"]) == 3
    server.start()
