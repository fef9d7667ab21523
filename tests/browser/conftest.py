"""Real Chromium against a real server. Pages are watched for errors and foreign requests."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, launch
from tests.support.server import serving

# Only to keep a broken test from hanging; a busy machine may need much of it.
PATIENCE_MS = 60_000


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared between tests. One that restarts it, or reads whole boards, overrides this fixture."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a context of its own: another person, or another device.

    `tolerate` is a pattern for console errors that the test brings about on purpose.
    """
    contexts, faults = [], []

    def open_page(device=DESKTOP, tolerate=None, **options):
        def note_message(message):
            if message.type == "error" and not (tolerate and re.search(tolerate, message.text)):
                faults.append(f"{message.text} ({message.location['url']})")

        def note_request(request):
            if not request.url.startswith((f"{server.url}/", "blob:")):
                faults.append(f"request to {request.url}")

        context = browser.new_context(base_url=server.url, **device, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_message)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", note_request)
        return context.new_page()

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture
def page(new_page):
    return new_page()
