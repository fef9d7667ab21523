"""Players on threads of their own, who keep moving through a server's troubles."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.support.client import Client, ok

_MOST_REQUESTS = 50_000


class Crowd:
    def __init__(self):
        # The last answer that was given for each game.
        self.answered = {}
        self.moves = 0
        self.stopping = threading.Event()

    def keep_playing(self, client, chance):
        game = request = None
        for _ in range(_MOST_REQUESTS):
            if self.stopping.is_set():
                return
            try:
                if game is None or not game["legal"]:
                    game = client.deal(
                        chance.choice(["klondike", "freecell", "golf"]), autoplay="safe"
                    )
                else:
                    # An unanswered move is sent again as it was, as the table does.
                    request = request or chance.choice(game["legal"] + ["undo"] * game["can_undo"])
                    game, request = ok(client.try_move(game, request)), None
                    self.moves += 1
                self.answered[game["id"]] = game
            except httpx.TransportError:
                time.sleep(0.05)


@contextmanager
def crowd_at(url, size=6):
    """All one player, whose cookies are the crowd's `cookies`."""
    crowd = Crowd()
    with Client(url) as first:
        first.deal()
        crowd.cookies = first.cookies

    def play(number):
        with Client(url, cookies=crowd.cookies) as client:
            crowd.keep_playing(client, random.Random(number))

    with ThreadPoolExecutor(size) as threads:
        playing = [threads.submit(play, number) for number in range(size)]
        try:
            yield crowd
        finally:
            crowd.stopping.set()
            for player in playing:
                player.result()
