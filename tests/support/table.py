"""Plays at the table as a person would: by clicks, drags, touches or keys."""

import re
from functools import cached_property
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.client import Client, cookies_of

STILL = {"reduced_motion": "reduce"}

_BUTTONS = {
    "draw": '[data-role="stock"]',
    "redeal": '[data-role="stock"], [data-action="turn"]',
    "undo": '.tool[data-action="undo"]',
    "redo": '[data-action="redo"]',
    "finish": '[data-action="finish"]',
}
_CENTRES = """selectors => selectors.map(selector => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
})"""
_TAP_GOES_ELSEWHERE = """([text, selector]) => {
    const target = document.querySelector(selector);
    const { traits } = JSON.parse(document.getElementById("setup").textContent);
    const suit = [...target.querySelectorAll("[data-card]")].at(-1)?.dataset.card[1];
    if (traits.prefers_suit && suit !== text[1]) return true;
    const spaces = [...document.querySelectorAll(`.pile-empty[data-role=${target.dataset.role}]`)];
    const number = ({ dataset }) => Number(dataset.pile.slice(1));
    return spaces.includes(target) && spaces.some(space => number(space) < number(target));
}"""
_FOCUS = """() => {
    const { activeElement: focused } = document;
    return [focused.closest("[data-pile]")?.dataset.pile, focused.dataset.card];
}"""
PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map(pile => [
    pile.dataset.pile, [...pile.querySelectorAll(".card")].map(card => card.dataset.card ?? "##"),
]))"""
# Resolves on the change itself; Playwright's own waits poll, which would slow every move.
_SAVED = """version => new Promise((resolve, reject) => {
    const table = document.getElementById("table");
    const check = () => {
        if (!table.dataset.sync.startsWith("saved") || table.dataset.version < version) return;
        watcher.disconnect();
        resolve(Number(table.dataset.version));
    };
    const watcher = new MutationObserver(check);
    watcher.observe(table, { attributes: true });
    setTimeout(() => reject(new Error(`never saved at version ${version}`)), 60000);
    check();
})"""


def card(text):
    return f'[data-card="{text}"]'


def pile(name):
    return f'[data-pile="{name}"]'


def _send(page, address, game_id, version, moves):
    """Not by `page.request`, which costs more than the server's own work for a move."""
    if not moves:
        return version
    with Client(urljoin(address, "/").rstrip("/"), cookies=cookies_of(page)) as player:
        return player.play({"id": game_id, "version": version}, *moves)["version"]


class Table:
    """The table that `page` shows, or is on its way to."""

    def __init__(self, page):
        self.page = page
        page.locator("#table[data-version]").wait_for()
        self.id = re.search(r"/(?:games|puzzles|lessons)/(\w+)", page.url)[1]

    @classmethod
    def deal(cls, page, game, seed=None, autoplay="off", introduced=True, made=(), **options):
        """`made` are moves from before the page is opened, which cost it no drawing."""
        if introduced:
            page.request.patch("/api/settings", data={"introduced": [game]})
        body = {"game": game, "seed": seed, "autoplay": autoplay, "options": options}
        answer = page.request.post("/api/games", data=body)
        assert answer.ok, answer.text()
        game_id = answer.json()["id"]
        _send(page, answer.url, game_id, answer.json()["version"], made)
        page.goto(f"/games/{game_id}")
        return cls(page)

    def stored(self):
        """The game as the server has it."""
        return self.page.request.get(f"/api/games/{self.id}").json()

    def shown(self):
        """The piles as the page has them."""
        return self.page.evaluate(PILES)

    def saved(self, version=0):
        """Waits until every move is answered and the game has got this far; gives its version."""
        return self.page.evaluate(_SAVED, version)

    def assert_agrees(self, version):
        assert self.saved(version) == version
        stored = self.stored()
        if stored["game"] == "gaps":
            # Its Aces are not on the table.
            del stored["piles"]["x"]
        assert (stored["version"], stored["piles"]) == (version, self.shown())

    def assert_won(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()
        assert self.stored()["status"] == "won"

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def box(self, selector):
        return self.page.locator(selector).bounding_box()

    def centres(self, *selectors):
        return self.page.evaluate(_CENTRES, selectors)

    def play_all(self, moves, by="click"):
        version = self.saved()
        for move in moves:
            self.make(move, by)
            version += 1
            assert self.saved(version) == version, move

    def play(self, move, by="click"):
        self.play_all([move], by)

    def send(self, moves):
        """Makes moves through the API, as another device would, and waits for the table."""
        self.saved(_send(self.page, self.page.url, self.id, self.saved(), moves))

    def make(self, move, by="click"):
        """Makes a move's gestures and does not wait. `by`: click, drag, touch, swipe or keys."""
        if found := re.fullmatch(r"(\w\w\d?)([-+])(\w+)", move):
            source, kind, target = found.groups()
            self._move_card(source, card(target) if kind == "+" else self._pile_for(target), by)
        elif by == "keys":
            self.page.keyboard.press("d" if move in ("draw", "redeal") else move[0])
        else:
            self._press(self.centres(_BUTTONS[move])[0], by)
        if move == "redeal" and self.page.locator("#confirm-redeal[open]").count():
            self.page.click("#confirm-redeal [value=yes]")

    def _pile_for(self, target):
        # Any foundation stands for the right one.
        return pile("f1" if target == "f" else target)

    def _move_card(self, text, target, by):
        if by == "keys":
            return self._move_by_keys(text, target)
        start, end = self.centres(card(text), target)
        # One tap would take the first of several equal places, or a place of the card's suit.
        taps = by in ("click", "touch")
        must_drag = taps and self.page.evaluate(_TAP_GOES_ELSEWHERE, [text, target])
        if by == "drag" or (by == "click" and must_drag):
            return self.drag(start, end)
        if by == "swipe" or must_drag:
            return self.swipe(start, end)
        self._press(start, by)
        return self._press(end, by) if self.page.locator(".selected").count() else None

    def _press(self, point, by):
        if by in ("touch", "swipe"):
            self.page.touchscreen.tap(*point)
        else:
            self.page.mouse.click(*point)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def swipe(self, start, end):
        """A drag with a finger."""
        self.touch("touchStart", start)
        self.touch("touchMove", end)
        self.touch("touchEnd")

    def touch(self, kind, *points, **event):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event |= {"type": kind, "touchPoints": touches}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def focused(self):
        """The pile and the card that have the keyboard's focus."""
        return tuple(self.page.evaluate(_FOCUS))

    def _move_by_keys(self, text, target):
        self._cycle_to(card(text))
        self.page.keyboard.press("Enter")
        if self.page.locator(".selected").count():
            self._cycle_to('[data-role="foundation"]' if target == pile("f1") else target)
            self.page.keyboard.press("Enter")

    def _cycle_to(self, selector):
        for _ in range(60):
            self.page.keyboard.press("m")
            if self.page.evaluate("s => !!document.activeElement.closest(s)", selector):
                return
        raise AssertionError(f"the keyboard never reaches {selector}")
