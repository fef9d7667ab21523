"""Each gesture makes the one move that was meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.lines import won_until
from tests.support.browsing import PHONE
from tests.support.table import STILL, Table, card, pile


def assert_moves(table, *moves):
    table.assert_agrees(len(moves))
    assert table.stored()["last_move"] == (moves[-1] if moves else None)


def test_one_tap_makes_the_only_move_and_marks_it(page):
    table = Table.deal(page, "klondike", "28")
    page.click(card("2H"))
    assert_moves(table, "2H-t7")
    expect(page.locator(".last")).to_have_attribute("data-card", "2H")
    page.reload()
    expect(page.locator(".last")).to_have_attribute("data-card", "2H")


@pytest.mark.parametrize(
    ("game", "seed", "move", "target"),
    [
        ("klondike", "28", "2H-t7", pile("t7")),
        ("klondike", "28", "2H-t7", card("3C")),
        ("klondike", "28", "AD-f", pile("f2")),
        ("cruel", "1", "2S-f", card("AS")),
        ("cruel", "1", "5H-t12", card("6H")),
        ("freecell", "1", "6S-c3", pile("c3")),
    ],
)
def test_a_tap_on_a_card_and_on_its_place_is_one_move(page, game, seed, move, target):
    table = Table.deal(page, game, seed)
    page.click(card(move[:2]))
    page.click(target)
    assert_moves(table, move)
    expect(page.locator(".selected")).to_have_count(0)


def test_a_double_click_is_one_move_though_the_next_card_could_follow(page):
    table = Table.deal(page, "golf", "52")
    before = ["draw", "3D-w", "2S-w", "AD-w", "draw", "TS-w", "9S-w", "8S-w", "7H-w", "8H-w"]
    table.send(before)
    page.dblclick(card("9D"))
    assert_moves(table, *before, "9D-w")


def test_a_double_tap_places_one_card(new_page):
    table = Table.deal(new_page(PHONE, **STILL), "poker", "15")
    x, y = table.centres(pile("t2"))[0]
    for stamp, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": points, "timestamp": 2e9 + stamp / 20}
        table.devtools.send("Input.dispatchTouchEvent", event)
    assert_moves(table, "9S-t2")


def test_a_card_with_a_choice_waits_and_a_second_tap_takes_the_first_place(page):
    table = Table.deal(page, "freecell", "1")
    page.click(card("6S"))
    expect(page.locator(".target")).to_have_count(4)
    assert_moves(table)
    page.click(card("6S"))
    assert_moves(table, "6S-c1")
    table.button("Undo").click()
    table.saved(2)
    assert table.shown()["t1"][-1] == "6S"
    page.dblclick(card("9C"))
    assert_moves(table, "6S-c1", "undo", "9C-c1")


def test_without_one_tap_a_tap_only_selects(page):
    page.request.patch("/api/settings", data={"one_tap": False})
    table = Table.deal(page, "klondike", "28")
    page.click(card("AD"))
    expect(page.locator(".selected")).to_have_attribute("data-card", "AD")
    page.keyboard.press("Escape")
    expect(page.locator(".selected")).to_have_count(0)
    page.dblclick(card("AD"))
    assert_moves(table, "AD-f")


def test_a_double_click_throws_no_ace_away(page):
    seed, moves = won_until("aces-up", lambda view: view["piles"]["t3"] == ["AC"])
    table = Table.deal(page, "aces-up", seed)
    table.send(moves)
    page.dblclick(card("AC"))
    table.saved()
    assert "AC" not in table.stored()["piles"]["x"]


def test_pyramids_stock_both_draws_and_plays(page):
    table = Table.deal(page, "pyramid", "3")
    page.click(pile("s"))
    assert_moves(table, "draw")
    page.click(f"{pile('s')} {card('6D')}")
    page.click(card("7C"))
    assert_moves(table, "draw", "7C+6D")


def test_a_drag_lights_its_targets_and_keeps_the_card_under_the_pointer(page):
    table = Table.deal(page, "klondike", "28")
    start, goal = (page.locator(card(text)).bounding_box() for text in ("2H", "3C"))
    page.mouse.move(start["x"] + 9, start["y"] + 9)
    page.mouse.down()
    page.mouse.move(start["x"] + 39, start["y"] + 29)
    expect(page.locator(".target")).to_have_attribute("data-card", "3C")
    held = page.locator(card("2H")).bounding_box()
    assert (held["x"] - start["x"], held["y"] - start["y"]) == (30, 20)
    # Half over the legal pile, with the pointer itself over its neighbour.
    page.mouse.move(goal["x"] - goal["width"] / 2 + 9, goal["y"] + 9)
    page.mouse.up()
    assert_moves(table, "2H-t7")


def test_a_refused_card_goes_back_and_the_reason_shows(refused_page):
    page = refused_page
    table = Table.deal(page, "klondike", "28")
    before = page.locator(card("7H")).bounding_box()
    page.drag_and_drop(card("7H"), pile("t3"))
    answer = page.request.post(f"/api/games/{table.id}/moves", data={"move": "7H-t3", "version": 0})
    expect(page.locator("#message")).to_have_text(answer.json()["error"]["message"])
    assert_moves(table)
    assert page.locator(card("7H")).bounding_box() == before


def test_a_stock_that_may_not_be_turned_says_why(refused_page):
    Table.deal(refused_page, "canfield", "1")
    refused_page.click(pile("s"))
    expect(refused_page.locator("#message")).to_contain_text("Ace of diamonds from the reserve")


def test_arrow_keys_reach_every_pile_and_focus_survives_moves(page):
    table = Table.deal(page, "klondike", "28")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    visited = set()
    for _ in table.shown():
        visited.add(table.focused()[0])
        page.keyboard.press("ArrowRight")
    assert visited == set(table.shown())

    page.keyboard.press("5")
    page.keyboard.press("Enter")
    table.saved(1)
    assert table.focused() == ("t5", table.shown()["t5"][-1])
    expect(page.get_by_role("log")).to_contain_text("2 of hearts to column 7")
    expect(page.get_by_role("log")).to_contain_text("on column 5. Score 5")
    page.keyboard.press("7")
    page.keyboard.press("ArrowUp")
    table.send(["draw"])
    assert table.focused() == ("t7", "3C")


def test_nodes_are_moved_by_transforms_and_not_remade(new_page):
    page = new_page()
    table = Table.deal(page, "klondike", "28")
    page.evaluate("""() => {
        window.nodes = new Set(document.querySelectorAll(".card"));
        window.animated = new Set();
        const { animate } = Element.prototype;
        Element.prototype.animate = function (frames, timing) {
            [frames].flat().flatMap(Object.keys).forEach((name) => animated.add(name));
            return animate.call(this, frames, timing);
        };
    }""")
    table.play_all(["AD-f", "2H-t7", "draw", "undo"], by="drag")
    kept = "[...document.querySelectorAll('.card')].filter((node) => nodes.has(node)).length"
    assert page.evaluate(kept) == 52
    assert page.evaluate("[...animated]") == ["transform"]
