"""Players who act through the API, so that pages have something to show."""

from contextlib import closing
from datetime import date

import httpx
from sqlalchemy import insert

from app.db.database import Database
from app.db.tables import winnable_deals
from app.rules.games import game_for
from app.rules.options import format_options
from app.web.cookies import COOKIE
from tests.support.client import Client
from tests.support.server import wait_for
from tests.support.site import winning_deck
from tests.support.wins import winning_moves

PASSWORD = "correct horse"
# Chromium logs every refusal that a test provokes.
REFUSALS = r"status of 4\d\d"


class Person:
    """A guest, or with a name an account. Golf is the game, as it is solved at once."""

    def __init__(self, server, name=None):
        self.server, self.cookies = server, httpx.Cookies()
        self.call("PATCH", "/api/settings", autoplay="off", introduced=["golf"])
        if name:
            self.account = self.post("/api/account", name=name, password=PASSWORD)
        self.name = self.get("/api/account")["name"]

    def call(self, method, path, **body):
        answer = httpx.request(
            method,
            self.server.url + path,
            json=body or None,
            cookies=self.cookies,
            timeout=60,
            verify=False,
        )
        assert answer.is_success, answer.text
        self.cookies.update(answer.cookies)
        return answer.json() if answer.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, **body)

    def use(self, page):
        """Make this person the one at that browser."""
        cookie = {"name": COOKIE, "value": self.cookies[COOKIE], "url": self.server.url}
        page.context.add_cookies([cookie])
        return page

    def deal(self, game="golf", **choices):
        return self.post("/api/games", game=game, **choices)

    def play(self, game, moves):
        with Client(self.server.url, cookies=self.cookies) as player:
            return player.play(game, *moves)

    def line(self, game):
        return winning_moves(game["game"], self.server.seed_of(game["id"]), game["options"])

    def win(self, game):
        return self.play(game, self.line(game))

    def lose(self, game):
        return self.play(game, [game["legal"][0], "resign"])


def open_race(host, *rivals):
    path = f"/api/races/{host.post('/api/races', game='golf')['id']}"
    for rival in rivals:
        rival.post(f"{path}/join")
    return path


def race_game(racer, path):
    return racer.get(f"/api/games/{wait_for(lambda: racer.get(path)['game_id'])}")


def today(person):
    return date.fromisoformat(person.get("/api/daily")["day"])


def keep_ready(server, game):
    options = format_options(game_for(game).named_options)
    with closing(Database(server.database)) as database, database.writing() as connection:
        row = {"game": game, "options": options, "seed": winning_deck(game)}
        connection.execute(insert(winnable_deals), row)
