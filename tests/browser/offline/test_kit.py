"""What is downloaded, and when it stands in for the server."""

import pytest
from playwright.sync_api import expect

from tests.support.offline import Network, wait_until_ready
from tests.support.table import Table

LOSE_PYTHON = """async () => {
    const [name] = (await caches.keys()).filter((name) => name.includes("pyodide"));
    await caches.delete(name);
}"""

pytestmark = pytest.mark.long


def test_ready_means_stored_and_each_stand_in_says_so(page):
    by_worker = []
    page.context.on("request", lambda asked: asked.service_worker and by_worker.append(asked.url))
    page.get_by_role("button", name="Switch it off").click()
    page.get_by_role("button", name="Make it work offline").click()
    wait_until_ready(page)
    # A service worker may be ended before a slow download is.
    assert [url for url in by_worker if "pyodide" in url] == []

    network = Network(page)
    network.cut()
    page.evaluate(LOSE_PYTHON)
    page.reload()
    expect(page.get_by_role("heading", name="Not ready to play offline")).to_be_visible()
    network.mend()
    wait_until_ready(page)

    # Cloudflare's answer for a server that is down, and then no answer at all.
    stalled = []
    for answer in (lambda route: route.fulfill(status=522, body="Down"), stalled.append):
        network.answer = answer
        page.goto("/play/klondike")
        expect(page.locator("#message")).to_contain_text("dealt offline. It is not ranked.")
        Table(page).play("draw")
    network.cut()
    for route in stalled:
        route.abort()
