"""A table in a language whose one file has its own letters, names and plurals."""

import pytest
from babel.messages import Catalog
from playwright.sync_api import expect

from scripts import translations
from tests.support.pseudo import catalogues_in
from tests.support.server import wait_for
from tests.support.site import hosting
from tests.support.table import Table, card, pile

_PLACES = [("static/js/common/card-symbols.js", 1)]
_SYMBOL = """face => {
    const { content, color } = getComputedStyle(face, "::before");
    return [content.replace(/["\ufe0e]/g, ""), color];
}"""
_COUNTED = """async counts => {
    const { sprite } = JSON.parse(document.getElementById("setup").textContent);
    const { ngettext } = await import(sprite.replace("cards.svg", "js/common/messages.js"));
    return counts.map(count => ngettext("{count} card", "{count} cards", count));
}"""


@pytest.fixture
def server(sqlite_url, tmp_path):
    catalog = Catalog("ru")
    for rank, letter in zip("AJQK", "ТВДК", strict=True):
        catalog.add(rank, letter, _PLACES, context="card letter")
    catalog.add("Queen|a=a Queen|plural=Queens", "дама|a=даму", _PLACES, context="rank")
    catalog.add("{rank} of diamonds", "{rank} бубен", _PLACES)
    forms = "{count} карта", "{count} карты", "{count} карт"
    catalog.add(("{count} card", "{count} cards"), forms, _PLACES)
    with catalogues_in(tmp_path):
        translations.save("ru", catalog)
        with hosting(sqlite_url) as site:
            yield site


def test_faces_and_sentences_have_the_same_letters_and_the_choice_is_kept(new_page):
    page = new_page(locale="ru")
    table = Table.deal(page, "freecell", "1")
    counted = ["0 карт", "1 карта", "2 карты", "5 карт", "21 карта"]
    assert page.evaluate(_COUNTED, [0, 1, 2, 5, 21]) == counted

    def assert_letters(ace, queen, colour):
        page.click(card("QD"))
        symbol = page.locator("#message .card-symbol").first
        expect(symbol).to_have_text("дама бубен")
        assert symbol.locator("[data-suit]").evaluate(_SYMBOL) == [f"{queen}♦", colour]
        base = page.locator(f"{pile('f1')} .pile-base")
        expect(base).to_have_attribute("data-text", f"{ace}♣\ufe0e")
        sprite = page.request.get(page.get_attribute(f"{card('QD')} use", "href"))
        assert sprite.ok
        return sprite.text()

    local = assert_letters("Т", "Д", "rgb(192, 24, 36)")
    table.button("Settings").click()
    page.get_by_label("Four-colour deck").check()
    page.get_by_label("Local letters on the cards").uncheck()
    page.keyboard.press("Escape")
    plain = assert_letters("A", "Q", "rgb(21, 96, 196)")
    assert plain != local

    wait_for(lambda: not page.request.get("/api/settings").json()["local_letters"])
    page.reload()
    Table(page)
    assert assert_letters("A", "Q", "rgb(21, 96, 196)") == plain
