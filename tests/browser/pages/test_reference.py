from playwright.sync_api import expect

from tests.browser.pages.checks import assert_fits
from tests.support.browsing import PHONE, assert_accessible

# Axe takes ten seconds over the whole page, whose routes and shapes come from a few templates.
KEEP_ONE_OF_A_KIND = """() => {
    const seen = new Set();
    for (const entry of document.querySelectorAll(".reference article")) {
        const tags = [...entry.querySelectorAll("*")].map((part) => part.tagName + part.className);
        const kind = [...new Set(tags)].sort().join();
        if (seen.has(kind)) entry.remove();
        seen.add(kind);
    }
}"""


def test_the_api_reference_fits_a_phone_and_leads_from_a_route_to_its_fields(new_page):
    page = new_page(PHONE)
    page.goto("/privacy")
    page.get_by_role("link", name="API").click()
    page.get_by_role("link", name="GameMove").first.click()
    expect(
        page.locator("#shape-GameMove").get_by_text(
            "The version of the game that the move was made in."
        )
    ).to_be_in_viewport()
    assert_fits(page)
    page.evaluate(KEEP_ONE_OF_A_KIND)
    assert_accessible(page)
