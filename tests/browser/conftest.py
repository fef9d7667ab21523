"""Real Chromium against a real server. Pages are watched for errors and foreign requests."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, launch
from tests.support.server import serving

# Only to keep a broken test from hanging; a busy machine may need much of it.
PATIENCE_MS = 60_000


@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    with closing(launch(playwright)) as browser:
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared between tests. One that restarts it, or reads whole boards, overrides this fixture."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def watch(server):
    """Takes charge of a context: the test fails if anything goes wrong there.

    `tolerate` is a pattern for console errors that the test brings about on purpose. A request to
    another site is such an error too, since the pages' security policy forbids it.
    """
    contexts, faults = [], []

    def note_visit(frame):
        if frame.url.startswith("http") and not frame.url.startswith(f"{server.url}/"):
            faults.append(f"visit to {frame.url}")

    def watched(context, tolerate=None):
        def note_message(message):
            if message.type == "error" and not (tolerate and re.search(tolerate, message.text)):
                faults.append(f"{message.text} ({message.location['url']})")

        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_message)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("page", lambda page: page.on("framenavigated", note_visit))
        return context

    yield watched
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture
def new_page(browser, server, watch):
    """Opens a page in a context of its own: another person, or another device."""

    def open_page(device=DESKTOP, tolerate=None, **options):
        context = browser.new_context(base_url=server.url, **device, **options)
        return watch(context, tolerate).new_page()

    return open_page


@pytest.fixture
def page(new_page):
    return new_page()
