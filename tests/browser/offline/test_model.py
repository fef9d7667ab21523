"""Two devices play one game through cuts, lost answers, reloads and sign-outs.

The model is a list of moves for each device and for each game at the server. The server must end
with just the model's games: every move once, and a second game only where the devices moved apart.
"""

import random

import pytest
from playwright.sync_api import expect

from app.rules.autoplay import Autoplay
from app.rules.games import game_for
from app.rules.history import History
from app.rules.moves import parse_action
from tests.support.client import PASSWORD
from tests.support.offline import Network, logs_at_server, sign_out_from_elsewhere
from tests.support.table import Table

ACCOUNT = {"name": "Ann", "password": PASSWORD}
RULES, DEAL = game_for("klondike"), "28"
SEEDS, STEPS = (33, 34), 20
KNOWS_SETTINGS = """() =>
    JSON.parse(localStorage["patience:offline"]).player?.preferences.autoplay === "safe"
"""

pytestmark = pytest.mark.long


class Device:
    def __init__(self, page):
        self.page, self.network = page, Network(page)

    def sit_down(self, address, games):
        self.page.goto(address)
        self.table, self.games = Table(self.page), games
        self.moves, self.game = [], games[0]
        self.is_cut = self.is_signed_out = False

    def exchange(self):
        """What a sync must come to."""
        if any(mine != stored for mine, stored in zip(self.moves, self.game, strict=False)):
            self.game = []
            self.games.append(self.game)
        self.game[:] = self.moves = list(max(self.moves, self.game, key=len))

    def check(self):
        table = self.page.locator("#table")
        expect(table).to_have_attribute("data-version", str(len(self.moves)))
        if not self.is_cut:
            expect(table).to_have_attribute("data-sync", "saved")

    def move(self, chance):
        history = History.deal(RULES, DEAL)
        for move in [None, *map(parse_action, self.moves)]:
            history.request(move, Autoplay.SAFE)
        legal = [str(move) for move in RULES.legal_moves(history.position)]
        move = chance.choice(legal + ["undo"] * (history.depth > 0))
        self.table.make(move, by="drag")
        self.moves.append(move)
        self.table.saved(len(self.moves))
        if self.is_cut:
            expect(self.page.locator("#sync")).to_have_text("Saved on this device")

    def lose_answer(self, chance):
        if not self.is_cut:
            self.network.cut_during_next_move()
            self.is_cut = True
            self.move(chance)
            self.exchange()
            self.network.cut()

    def toggle_network(self, _):
        self.is_cut = not self.is_cut
        if self.is_cut:
            return self.network.cut()
        self.network.mend()
        if self.is_signed_out:
            expect(self.page.locator("#table")).to_have_attribute("data-sync", "signed-out")
            assert self.page.request.post("/api/sessions", data=ACCOUNT).ok
            self.is_signed_out = False
            self.reload(None)
        return None

    def reload(self, _):
        """By the server's own address for the game."""
        rules = self.page.get_by_role("link", name="Rules", exact=True, include_hidden=True)
        self.page.goto(f"/games/{rules.get_attribute('href').partition('from=')[2]}")
        Table(self.page)


def test_the_server_ends_with_every_move_once(new_ready_page, server):
    pages = [new_ready_page(), new_ready_page()]
    pages[1].context.clear_cookies()
    for page, way_in in zip(pages, ("/api/account", "/api/sessions"), strict=True):
        assert page.request.post(way_in, data=ACCOUNT).ok
        page.request.patch("/api/settings", data={"introduced": ["klondike"], "autoplay": "safe"})
        page.reload()
        page.wait_for_function(KNOWS_SETTINGS)
    devices = first, second = [Device(page) for page in pages]

    def sign_out(device, _):
        if not device.is_signed_out:
            device.network.cut()
            sign_out_from_elsewhere(device.page, server)
            device.is_cut = device.is_signed_out = True

    def settle(device):
        for each in sorted(devices, key=lambda each: each is not device):
            if not each.is_cut:
                each.exchange()
            each.check()

    acts = [Device.move, Device.toggle_network, Device.lose_answer, Device.reload, sign_out]
    expected = []
    for seed in SEEDS:
        chance, games = random.Random(seed), [[]]
        first.sit_down(f"/offline/play/klondike?seed={DEAL}", games)
        first.check()
        second.sit_down(f"/games/{first.table.id}", games)
        for _ in range(STEPS):
            device, [act] = chance.choice(devices), chance.choices(acts, (8, 5, 2, 3, 1))
            act(device, chance)
            print(seed, devices.index(device), act.__name__, device.moves)
            settle(device)
        for device in devices:
            if device.is_cut:
                device.toggle_network(chance)
                settle(device)
        expected += games
        assert logs_at_server(first.page) == expected
    assert len(expected) > 2
