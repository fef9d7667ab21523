"""A browser that switched offline play on under the first release.

`released/` holds that release's service worker, and what it stored for a game of Klondike with two
moves made and a third on its way. A few words stand in for the pages of its kit.
"""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from app.web.offline.files import integrity
from tests.support.offline import FIRST_START, Network, logs_at_server
from tests.support.table import Table

RELEASED = Path(__file__).parent / "released"
VARIANT = "klondike,draw=1,passes=unlimited,scoring=standard"
INSTALL = """async ({ localStorage: items, games }) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open("patience", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("games", { keyPath: "id" });
        opening.result.createObjectStore("deals", { autoIncrement: true });
        for (const game of games) store.add(game);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    navigator.serviceWorker.register("/service-worker.js");
    await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
}"""
UPDATE_WORKER = """async () => {
    (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
}"""

pytestmark = pytest.mark.long


@contextmanager
def first_release(folder, port):
    pages = json.dumps(
        {"/offline/missing": "Old stand-in", f"/offline/games/{VARIANT}": "Old table"}
    )
    kit = {"cache": "patience-kit-old", "pages": "/pages.json"}
    file = {
        "url": kit["pages"],
        "cache": kit["cache"],
        "size": 1,
        "sha256": integrity(pages.encode()),
    }
    setup = json.dumps(json.dumps(kit | {"files": [file]}))
    folder.mkdir()
    (folder / "pages.json").write_text(pages)
    script = (RELEASED / "service-worker.js").read_text()
    (folder / "service-worker.js").write_text(script.replace('"__SETUP__"', setup))
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as site:
        Thread(target=site.serve_forever).start()
        try:
            yield
        finally:
            site.shutdown()


def test_its_games_and_its_kit_outlast_the_upgrade(new_page, server, tmp_path):
    page = new_page(tolerate="Failed to load resource")
    [key] = page.request.post("/api/offline", data={"join": True}).json()["player"]["keys"]
    text = (RELEASED / "storage.json").read_text()
    [game] = json.loads(text)["games"]
    address = f"/offline/games/{game['id']}/{VARIANT}"
    server.stop()
    with first_release(tmp_path / "first", server.port):
        page.goto("/")
        page.evaluate(INSTALL, json.loads(text.replace(game["owner"], key)))

    # The new service worker may take over long before the new kit has arrived.
    server.start()
    page.evaluate(UPDATE_WORKER)
    page.goto(address)
    expect(page.locator("body")).to_have_text("Old table")

    network = Network(page)
    page.context.route("**/api/offline/games", lambda route: route.abort())
    page.goto("/offline")
    ready = page.get_by_role("heading", name="Ready to play offline", exact=True)
    ready.wait_for(timeout=1000 * FIRST_START)
    network.cut()
    page.goto(address)
    assert Table(page).saved(3) == 3
    Table(page).play("undo")
    page.context.unroute("**/api/offline/games")
    network.mend()
    expect(page.locator("#sync")).to_have_text("Saved")
    assert logs_at_server(page) == [["AD-f", "draw", "draw", "undo"]]
