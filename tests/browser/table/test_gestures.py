"""Each gesture makes the one move that was meant."""

import re
import time

from playwright.sync_api import expect

from tests.browser.table.lines import won_until
from tests.support.browsing import PHONE
from tests.support.table import Table, card, pile
from tests.support.wins import known_win

SMALL_WINDOW = {"viewport": {"width": 640, "height": 520}}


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


def test_a_tap_on_a_card_and_on_its_place_is_one_move(page):
    # The time for a second tap must not run out on a busy machine.
    page.clock.set_fixed_time(time.time())
    for game, seed, move, target in [
        ("klondike", "28", "2H-t7", pile("t7")),
        ("cruel", "1", "2S-f", card("AS")),
        ("cruel", "1", "5H-t12", card("6H")),
        ("freecell", "1", "6S-c1", pile("c1")),
    ]:
        table = Table.deal(page, game, seed)
        page.click(card(move[:2]))
        page.click(target)
        assert_moves(table, move)
        expect(page.locator("#message")).to_be_empty()


def test_a_double_click_is_one_move_though_the_next_card_could_follow(page):
    before = ["draw", "3D-w", "2S-w", "AD-w", "draw", "TS-w", "9S-w", "8S-w", "7H-w", "8H-w"]
    table = Table.deal(page, "golf", "52", made=before)
    page.dblclick(card("9D"))
    assert_moves(table, *before, "9D-w")


def test_a_double_tap_places_one_card(new_page):
    table = Table.deal(new_page(PHONE), "poker", "15")
    (point,) = table.centres(pile("t2"))
    for start in (2e9, 2e9 + 0.1):
        table.touch("touchStart", point, timestamp=start)
        table.touch("touchEnd", timestamp=start + 0.05)
    assert_moves(table, "9S-t2")


def test_equal_places_are_one_and_a_real_choice_waits_for_a_second_tap(page):
    table = Table.deal(page, "freecell", "1")
    page.click(card("6C"))
    assert_moves(table, "6C-c1")
    page.click(card("8H"))
    expect(page.locator(".target")).to_have_count(4)
    assert_moves(table, "6C-c1")
    page.click(card("8H"))
    assert_moves(table, "6C-c1", "8H-t2")
    table.play("undo")
    page.dblclick(card("8H"))
    assert_moves(table, "6C-c1", "8H-t2", "undo", "8H-t2")

    table.play("undo")
    table.button("Settings").click()
    page.get_by_label("Plays the obvious move").click()
    page.keyboard.press("Escape")
    page.click(card("8H"))
    assert_moves(table, "6C-c1", "8H-t2", "undo", "8H-t2", "undo", "8H-t2")


def test_a_card_that_is_dragged_away_and_put_back_stays(page):
    table = Table.deal(page, "klondike", "2")
    ((x, y),) = table.centres(card("5C"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 90)
    page.mouse.move(x + 2, y)
    page.mouse.up()
    assert_moves(table)
    page.click(card("5C"))
    assert_moves(table, "5C-t3")


def test_the_first_tap_after_a_flicked_card_presses_its_button(new_page):
    table = Table.deal(new_page(PHONE), "klondike", "28")
    (x, y), (to_x, to_y) = table.centres(card("2H"), card("3C"))
    table.touch("touchStart", (x, y))
    # Stamped alike on any machine: very fast, and no pause before the finger lifts.
    start = time.time()
    for step in range(1, 9):
        point = x + (to_x - x) * step / 8, y + (to_y - y) * step / 8
        table.touch("touchMove", point, timestamp=start + step / 400)
    table.touch("touchEnd", timestamp=start + 0.021)
    table.saved(1)
    table.play("undo", by="touch")


def test_a_shaky_tap_still_puts_the_selected_card_down(page):
    table = Table.deal(page, "freecell", "1")
    table.play("6C-c1")
    page.click(card("8H"))
    ((x, y),) = table.centres(card("9C"))
    table.drag((x, y), (x + 7, y))
    assert_moves(table, "6C-c1", "8H-t2")


def test_at_a_brisk_pace_every_tap_plays_or_selects(new_page):
    page = new_page(SMALL_WINDOW)
    for game in ("aces-up", "scorpion"):
        seed, moves = known_win(game)
        table = Table.deal(page, game, seed)
        table.play_all(moves[:20])
        table.assert_agrees(20)


def test_two_thumbs_that_overlap_are_two_taps(new_page):
    table = Table.deal(new_page(PHONE), "klondike", "28")
    for first, second in ((card("AD"), pile("s")), (pile("s"), pile("s"))):
        version = table.saved()
        one, other = table.centres(first, second)
        table.touch("touchStart", one)
        table.touch("touchStart", one, (other[0] + 3, other[1]))
        table.touch("touchEnd", one)
        table.touch("touchEnd")
        table.assert_agrees(version + 2)
    assert (table.shown()["f2"], len(table.shown()["w"])) == (["AD"], 3)


def test_in_pyramid_a_king_leaves_on_one_tap_whatever_is_selected(page):
    def king_and_pair(view):
        kings = [move for move in view["legal"] if move.endswith("-x")]
        pairs = [move for move in view["legal"] if "+" in move]
        return kings and pairs and (kings[0], pairs[0])

    seed, moves = won_until("pyramid", king_and_pair)
    table = Table.deal(page, "pyramid", seed, made=moves)
    king, pair = king_and_pair(table.stored())
    page.click(card(pair[:2]))
    expect(page.locator(".selected")).to_have_count(1)
    page.click(card(king[:2]))
    assert_moves(table, *moves, king)


def test_a_tap_on_a_card_with_no_move_says_why(refused_page):
    page = refused_page
    message = page.locator("#message")
    table = Table.deal(page, "pyramid", "3")
    page.click(f"{pile('t1')} .card", position={"x": 9, "y": 9})
    expect(message).to_contain_text("is not free until both cards that overlap it are gone")

    table = Table.deal(page, "klondike", "28")
    page.click(card("7H"))
    expect(message).to_have_text("The 7 of hearts has nowhere to go: it needs a black 8.")
    page.locator(f"{pile('t7')} .card").first.click()
    expect(message).to_have_text("That card is face down.")
    assert_moves(table)
    page.context.set_offline(True)
    page.click(card("7H"))
    expect(message).to_have_text("The 7 of hearts has no move.")


def test_keys_work_on_any_layout(page):
    table = Table.deal(page, "klondike", "28")
    # Russian, then Dvorak, where the key that types d is not in its usual place; then French.
    for key, code in (("в", "KeyD"), ("d", "KeyH"), ("e", "KeyD"), ('"', "Digit3")):
        table.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    assert_moves(table, "draw", "draw")
    assert table.focused()[0] == "t3"


def test_spider_is_played_by_tap_drag_and_keys(page):
    table = Table.deal(page, "spider", "1", suits="2")
    for by in ("click", "drag", "keys"):
        table.play(next(move for move in table.stored()["legal"] if "-" in move), by)
        table.play("draw", by)
    table.assert_agrees(6)
    page.keyboard.press("0")
    assert table.focused()[0] == "t10"
    spoken = page.get_by_role("log").inner_text()
    assert " of " in spoken
    assert not re.search(r"[HS][1-4]|undefined", spoken)


def test_a_tap_follows_the_hint_that_is_showing(page):
    table = Table.deal(page, "spider", "2", suits="2")
    hint = {"move": max(table.stored()["legal"], key=lambda move: (move[:3] == "3S2", move))}
    assert not table.stored()["effects"][hint["move"]].get("obvious")
    page.route("**/hint", lambda route: route.fulfill(json=hint | {"reason": "It is best."}))
    table.button("Hint").click()
    expect(page.locator(".hint-reason")).to_be_visible()
    page.click(card("3S2"))
    assert_moves(table, hint["move"])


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
    table = Table.deal(page, "aces-up", seed, made=moves)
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
    for _ in ("back", "score", "cards"):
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
    page = new_page(moving=True)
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
