"""The hint, and "Can I still win?"."""

import re

from playwright.sync_api import expect

from app.rules.cards import DECK
from tests.browser.table.lines import dead_end
from tests.support.table import Table, pile


def reason_of(answer):
    """As the page's text has it: a card's symbol is only drawn, and its name is heard."""
    text = answer.value.json()["reason"]
    for card in DECK:
        text = text.replace(card.name.args["short"], card.name)
    return text


def test_a_hint_points_at_the_stock_or_the_cards_and_keeps_more_behind_why(page):
    table = Table.deal(page, "golf", "52")
    with page.expect_response("**/hint") as answer:
        table.button("Hint").click()
    expect(page.locator(".hint-reason")).to_have_text(reason_of(answer))
    expect(page.locator("#message")).to_contain_text(reason_of(answer))
    table.play_all(["draw", "3D-w"])
    expect(page.locator(".hinted")).to_have_count(0)

    named = table.shown()["t1"][-1]
    given = {"move": "draw", "reason": "Draw.", "why": "It is best.", "cards": [named]}
    page.route("**/hint", lambda route: route.fulfill(json=given))
    page.keyboard.press("h")
    expect(page.locator(f"{pile('s')} .hinted")).to_have_count(1)
    expect(page.locator(".marked")).to_have_count(0)
    table.button("Why?").click()
    expect(page.locator(".hint-reason")).to_have_text("Draw. It is best.")
    expect(page.locator(".marked")).to_have_attribute("data-card", named)
    table.play("draw")
    expect(table.button("Why?")).to_be_hidden()
    expect(page.locator(".marked")).to_have_count(0)


def test_a_hint_that_finds_no_move_offers_a_way_out_and_warns_before_the_solver_looks(page):
    table = Table.deal(page, "golf")
    table.play("draw")
    dead = {"move": None, "reason": "No useful move is left."}
    page.route("**/hint", lambda route: route.fulfill(json=dead))
    table.button("Hint").click()
    prompt = page.locator('[data-for="stuck"]')
    prompt.get_by_role("button", name="New deal").click()
    table.button("Keep playing").click()
    table.button("More").click()
    expect(table.button("Show me the way")).to_be_hidden()
    page.keyboard.press("Escape")

    prompt.get_by_role("button", name="Go back").click()
    expect(page.get_by_role("dialog")).to_contain_text("no longer be ranked")
    assert table.stored()["ranked"]
    table.button("Find out").click()
    expect(page.locator("#verdict")).to_be_visible()
    expect(page.locator("#standing")).to_have_text("Not ranked")


def test_a_lost_game_is_taken_back_and_shown_the_way(page):
    table = Table.deal(page, "golf", "52")
    moves = dead_end("golf", "52")
    table.send(moves)
    with page.expect_response("**/verdict") as answer:
        table.button("Go back").click()
    expect(page.get_by_role("heading", name="No, not from here")).to_be_visible()
    page.get_by_role("button", name=re.compile(r"Undo \d+ moves")).click()
    table.assert_agrees(len(moves) + answer.value.json()["undos_back"])

    table.button("More").click()
    table.button("Can I still win?").click()
    expect(page.get_by_role("heading", name="Yes, you can still win")).to_be_visible()
    expect(page.locator("#go-back")).to_be_hidden()
    with page.expect_response("**/way") as answer:
        table.button("Show me the way").click()
    expect(page.get_by_text("These hints know every card.")).to_be_visible()
    for _ in range(2):
        move = answer.value.json()["move"]
        expect(page.locator(".hint-reason")).to_have_text(reason_of(answer))
        with page.expect_response("**/way") as answer:
            table.play(move)
    table.button("Stop").click()
    with page.expect_response("**/hint"):
        table.button("Hint").click()


def test_a_deal_that_never_could_be_won_is_called_that(page):
    table = Table.deal(page, "freecell", "11982")
    never = {"verdict": "unwinnable", "undos_back": None, "deal_unwinnable": True}
    page.route("**/verdict", lambda route: route.fulfill(json=never))
    table.button("More").click()
    table.button("Can I still win?").click()
    expect(page.get_by_role("heading", name="This deal could never be won")).to_be_visible()
