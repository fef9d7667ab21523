"""The pages of a server on which nobody has played."""

import pytest

from tests.browser.pages.checks import assert_sound
from tests.browser.pages.people import REFUSALS
from tests.browser.pages.scenes import EMPTY


@pytest.fixture(scope="module")
def server(new_server):
    return new_server


@pytest.mark.long
def test_empty_pages_are_accessible_and_fit(new_page):
    """The colours of most are checked in the dark once they are filled, in test_busy_site.py."""
    page = new_page(tolerate=REFUSALS)
    for path in EMPTY:
        page.goto(path)
        assert_sound(page, dark_colours=path in ("/rules", "/history", "/nowhere"))
