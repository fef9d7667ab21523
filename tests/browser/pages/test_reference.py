from playwright.sync_api import expect

from tests.browser.pages.checks import assert_fits
from tests.support.browsing import PHONE, assert_accessible


def test_the_api_reference_fits_a_phone_and_leads_from_a_route_to_its_fields(new_page):
    page = new_page(PHONE)
    page.goto("/")
    page.get_by_role("link", name="API").click()
    page.get_by_role("link", name="GameMove").first.click()
    expect(
        page.locator("#shape-GameMove").get_by_text(
            "The version of the game that the move was made in."
        )
    ).to_be_in_viewport()
    assert_fits(page)
    assert_accessible(page)
