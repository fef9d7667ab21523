"""Real Chromium against a real server. Pages are watched for errors and foreign requests."""

import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, NO_PIXELS, launch
from tests.support.server import serving
from tests.support.table import STILL
from tests.support.tabs import ONE_PROCESS, TabPool

# Only to keep a broken test from hanging; a busy machine may need much of it.
PATIENCE_MS = 60_000


@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    with closing(launch(playwright, ONE_PROCESS, NO_PIXELS)) as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="package")
def server(shared_server):
    """A test that restarts it, or reads whole boards, overrides this fixture."""
    return shared_server


@pytest.fixture(scope="package")
def pool(browser, shared_server):
    with closing(TabPool(browser, shared_server.url)) as pool:
        yield pool


@pytest.fixture
def watch(server, pool):
    """Takes charge of a context: the test fails if anything goes wrong there.

    `tolerate` is a pattern for console errors that the test brings about on purpose. A request to
    another site is such an error too, since the pages' security policy forbids it.
    """
    faults, cleanup = [], ExitStack()

    def note_visit(frame):
        if frame.url.startswith("http") and not frame.url.startswith(f"{server.url}/"):
            faults.append(f"visit to {frame.url}")

    def watched(context, tolerate=None, is_pooled=False):
        def note_message(message):
            if message.type == "error" and not (tolerate and re.search(tolerate, message.text)):
                faults.append(f"{message.text} ({message.location['url']})")

        if not is_pooled:
            cleanup.callback(context.close)
        context.set_default_timeout(PATIENCE_MS)
        for event, listener in {
            "console": note_message,
            "weberror": lambda error: faults.append(str(error.error)),
            "framenavigated": note_visit,
        }.items():
            context.on(event, listener)
            cleanup.callback(context.remove_listener, event, listener)
        return context

    yield watched
    found = list(faults)
    cleanup.close()
    pool.take_back_all()
    assert found == []


@pytest.fixture
def new_page(browser, server, shared_server, pool, watch):
    """Opens a page in a context of its own: another person, or another device.

    It may have the site's files in its cache already, unless it is `cold`. It asks for reduced
    motion, unless it is `moving`.
    """

    def open_page(device=DESKTOP, tolerate=None, cold=False, moving=False, **options):
        device = device if moving else device | STILL
        if server is shared_server and not (options or cold):
            page = pool.take(**device)
            watch(page.context, tolerate, is_pooled=True)
            return page
        context = browser.new_context(base_url=server.url, **device, **options)
        return watch(context, tolerate).new_page()

    return open_page


@pytest.fixture
def page(new_page):
    return new_page()
