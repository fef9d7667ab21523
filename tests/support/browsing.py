"""Finding and starting the browser, and checks that any page must pass."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
_NO_PHONING_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def system_browser():
    """Best the headless shell, which builds no window round each page."""
    preferred = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (preferred, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """The system's browser; failing that, the one from `playwright install chromium`."""
    return playwright.chromium.launch(executable_path=system_browser(), args=_NO_PHONING_HOME)


def launch_with_profile(playwright, folder, **options):
    """A browser that keeps what it stores in a folder. Gives its one context."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=system_browser(), args=_NO_PHONING_HOME, **options
    )


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
