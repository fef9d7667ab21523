"""A player, as the API sees one."""

import json
from contextlib import contextmanager

import httpx

from app.web.cookies import COOKIE
from tests.support.shortcut import store_moves
from tests.support.wins import known_win

PASSWORD = "correct horse"
_SHORT_LINE = 8


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refusal(response, status, code=None):
    """The message of a refusal that has this status and code."""
    error = ok(response, status)["error"]
    assert code in (None, error["code"]), error
    return error["message"]


def cookies_of(page):
    """A browser's, so that a `Client` can be the same player."""
    return {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}


class Client(httpx.Client):
    """Has its own cookies. Paths are relative to /api."""

    def __init__(self, url, **options):
        super().__init__(base_url=f"{url}/api", timeout=120, verify=False, **options)

    def read(self, path, **query):
        return ok(self.get(path, params=query))

    def deal(self, game="klondike", **fields):
        return ok(self.post("/games", json={"game": game, "autoplay": "off", **fields}), 201)

    def reload(self, game):
        return self.read(f"/games/{game['id']}")

    def try_move(self, game, move):
        body = {"move": move, "version": game["version"]}
        return self.post(f"/games/{game['id']}/moves", json=body)

    def play(self, game, *moves):
        """Of a long line, only the first move and the last are requests."""
        if len(moves) > _SHORT_LINE:
            first, *between, last = moves
            game, port = self.play(game, first), self.base_url.port
            version = store_moves(port, self.cookies[COOKIE], game["id"], game["version"], between)
            return self.play(game | {"version": version}, last)
        for move in moves:
            game = ok(self.try_move(game, move))
        return game

    def win(self, game):
        """For a game that was dealt from its kind's known winning seed."""
        game = self.play(game, *known_win(game["game"])[1])
        assert game["status"] == "won"
        return game

    def ask(self, game, what, **body):
        return self.post(f"/games/{game['id']}/{what}", json=body or None)

    def register(self, name):
        return ok(self.post("/account", json={"name": name, "password": PASSWORD}), 201)

    def sign_in(self, name, password=PASSWORD):
        return self.post("/sessions", json={"name": name, "password": password})

    def board(self, game="golf", **query):
        return self.read("/leaderboard", game=game, **query)["rows"]

    @contextmanager
    def events(self, path):
        with self.stream("GET", f"{path}/events") as response:
            assert response.status_code == 200
            lines = response.iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))


def until(events, condition):
    return next(filter(condition, events))
