"""Pyodide for the tests, and a browser that plays offline."""

import json
import os
import subprocess

import pytest

from app import clock
from app.offline import runtime
from app.offline.engine import Engine
from tests.support.client import Client, cookies_of, ok
from tests.support.server import PATIENCE

# Seconds. Only to keep a broken test from hanging; a busy machine may need much of it.
FIRST_START = 300


@pytest.fixture
def pyodide(pytestconfig, monkeypatch):
    install_pyodide(pytestconfig, monkeypatch)


def install_pyodide(config, monkeypatch):
    """As a host would, but into pytest's cache. Servers that start later find it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(config.cache.mkdir("data")))
    if not runtime.is_installed():
        done = subprocess.run([*PATIENCE, "install-offline"], capture_output=True, text=True)
        if done.returncode:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"Offline play needs Pyodide. {done.stderr}")


def switch_on(page):
    page.goto("/offline")
    page.get_by_role("button", name="Make it work offline").click()
    wait_until_ready(page)


def wait_until_ready(page):
    ready = page.get_by_role("heading", name="Ready to play offline", exact=True)
    ready.wait_for(timeout=1000 * FIRST_START)


class OfflineGame:
    """A game in a browser, played by the engine that a browser runs."""

    def __init__(self, owner, game="klondike", seed="28", options="", autoplay="off"):
        self.owner, self.engine, self.kept = owner, Engine(), None
        self.ask("deal", game=game, options=options, seed=seed, autoplay=autoplay)

    @classmethod
    def of(cls, client, **deal):
        return cls(ok(client.post("/offline", json={"join": True}))["player"]["keys"][0], **deal)

    def ask(self, operation, **given):
        kept = {"kept": self.kept} if self.kept else {}
        answer = json.loads(self.engine.answer(json.dumps({"operation": operation} | kept | given)))
        if "kept" in answer:
            self.kept, self.shown = answer["kept"], answer["game"]
        return answer

    def play(self, *moves):
        for move in moves:
            assert "error" not in self.ask("move", move=move, version=self.shown["version"])
        return self

    def try_upload(self, client, **changes):
        body = self.kept | {"owner": self.owner, "sent_at": clock.now()} | changes
        return client.post("/offline/games", json=body)

    def upload(self, client, **changes):
        return ok(self.try_upload(client, **changes))


class Network:
    """What lies between one browser, with its service worker, and the server."""

    def __init__(self, page):
        self.context, self.answer = page.context, None
        self.context.route("**/*", lambda route: (self.answer or type(route).continue_)(route))

    def cut(self):
        self.answer = lambda route: route.abort()
        self.context.set_offline(True)

    def mend(self):
        self.answer = None
        self.context.set_offline(False)

    def cut_during_next_move(self):
        """The server makes the move, and its answer is lost."""

        def answer(route):
            if not route.request.url.endswith("/moves"):
                return route.continue_()
            assert route.fetch().ok
            self.answer = lambda route: route.abort()
            return route.abort()

        self.answer = answer


def sign_out_from_elsewhere(page, server):
    """The browser keeps its cookie, which no longer counts."""
    with Client(server.url, cookies=cookies_of(page)) as elsewhere:
        devices = ok(elsewhere.get("/devices"))["devices"]
        [own] = (device["id"] for device in devices if device["current"])
        elsewhere.delete(f"/devices/{own}").raise_for_status()


def logs_at_server(page):
    """The moves of each of the player's games, the oldest game first."""
    games = page.request.get("/api/games?limit=100").json()["games"][::-1]
    records = (page.request.get(f"/api/games/{game['id']}/record").text() for game in games)
    words = (record.partition("\n\n")[2].split() for record in records)
    return [[word for word in log if not word.endswith("*")] for log in words]
