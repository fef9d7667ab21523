"""What must hold on any page."""

from tests.support.browsing import DESKTOP, PHONE, assert_accessible

# All that changes with the theme.
_COLOUR_RULES = ("color-contrast", "link-in-text-block")


def assert_fits(page):
    overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    assert page.evaluate(overflow) == 0, f"{page.url} scrolls sideways"
    # A panel clips its corners, and so would hide a table that is too wide for it.
    clipped = "[...document.querySelectorAll('.flush')].some(p => p.scrollWidth > p.clientWidth)"
    assert not page.evaluate(clipped), f"{page.url} cuts a table off"


def assert_sound(page, dark_colours=True):
    """In the light theme at a phone's width, and in the dark one at a desktop's."""
    page.set_viewport_size(PHONE["viewport"])
    page.emulate_media(color_scheme="light")
    assert_fits(page)
    assert_accessible(page)
    page.set_viewport_size(DESKTOP["viewport"])
    page.emulate_media(color_scheme="dark")
    assert_fits(page)
    if dark_colours:
        assert_accessible(page, only=_COLOUR_RULES)
