"""A phone's visit in another language: a move, a hint, a loss, its review, and a game offline."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from app.languages.language import language
from app.messages import _
from tests.support.browsing import PHONE, cut_off
from tests.support.client import PASSWORD
from tests.support.offline import FIRST_START, Network, pyodide, switch_on
from tests.support.pseudo import PSEUDO, pseudo_language, unmarked_in_html
from tests.support.reviewing import BLUNDER
from tests.support.site import hosting
from tests.support.table import Table

__all__ = ["pyodide"]
pytestmark = pytest.mark.long


@pytest.fixture
def server(code, pyodide, sqlite_url, tmp_path):
    """In this process, which alone knows the pseudo-language."""
    with (
        pseudo_language(tmp_path) if code == PSEUDO else nullcontext(),
        hosting(sqlite_url) as site,
    ):
        yield site


@pytest.fixture
def look(code):
    def look_at(page, name):
        expect(page.locator("html")).to_have_attribute("lang", code)
        assert cut_off(page) == [], name
        if code == PSEUDO:
            assert unmarked_in_html(page.content()) == set(), name

    return look_at


def phone(new_page, code):
    page = new_page(PHONE, tolerate="Failed to load resource", locale=code)
    page.set_default_timeout(1000 * FIRST_START)
    return page


def take_hint(page):
    page.click('.tool[data-action="hint"]')
    hint = page.locator('#message[data-tone="hint"]')
    expect(hint).not_to_be_empty(timeout=1000 * FIRST_START)


# Long words, another alphabet, and no spaces.
@pytest.mark.parametrize("code", [PSEUDO, "de", "ru", "ja"])
def test_a_visit(new_page, code, look):
    page = phone(new_page, code)
    page.goto("/")
    look(page, "lobby")
    table = Table.deal(page, "tripeaks", BLUNDER.seed, introduced=False)
    look(page, "introduction")
    page.click("#intro-done")
    take_hint(page)
    expect(page.locator("#message .card-symbol").first).to_be_visible()
    look(page, "hint")
    table.play(BLUNDER.moves[0], by="touch")
    table.send(BLUNDER.moves[1:])
    expect(page.locator("#ending")).to_be_visible()
    look(page, "loss")
    page.click("#review")
    expect(page.locator("#try-again")).to_be_visible(timeout=1000 * FIRST_START)
    look(page, "review")


# Starting the engine takes most of a minute, and is the same in every language.
@pytest.mark.parametrize("code", [PSEUDO])
def test_a_game_offline(new_page, code, look):
    page = phone(new_page, code)
    page.goto("/")
    page.request.post("/api/account", data={"name": "Άννα", "password": PASSWORD})
    # The download is made in English, and must follow the choice at a table.
    page.click('.languages [lang="en"]')
    expect(page.locator("html")).to_have_attribute("lang", "en")
    switch_on(page)
    page.goto("/offline/play/golf?seed=1")
    Table(page)
    page.click('[data-action="settings"]')
    page.click(f'.languages [lang="{code}"]')
    expect(page.locator("html")).to_have_attribute("lang", code, timeout=1000 * FIRST_START)
    Network(page).cut()
    page.goto("/")
    look(page, "offline lobby")
    page.goto("/play/golf?seed=1")
    Table(page).play("draw", by="touch")
    page.tap('[data-card="JD"]', position={"x": 8, "y": 4})
    covered = _("The {card} is covered. Only the top card of that pile can move.", card="|")
    expect(page.locator("#message")).to_contain_text(language(code).text(covered).split("|")[1])
    take_hint(page)
    look(page, "offline hint")
