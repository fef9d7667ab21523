"""Nothing is lost or made twice, whatever the connection does."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.server import wait_for
from tests.support.table import Table, pile

MOVES = "**/moves"


def set_network(table, offline=False, latency=500):
    conditions = {"downloadThroughput": -1, "uploadThroughput": -1}
    table.devtools.send("Network.enable")
    table.devtools.send(
        "Network.emulateNetworkConditions", {"offline": offline, "latency": latency, **conditions}
    )


def hold_moves(page):
    """Keeps moves from the server until the function that it gives is called."""
    held = []
    page.route(MOVES, lambda route: held.append(route) if held is not None else route.continue_())

    def release():
        nonlocal held
        wait_for(lambda: page.evaluate("1") and held)
        routes, held = held, None
        for route in routes:
            route.continue_()

    return release


def test_ten_fast_taps_are_ten_draws_over_a_slow_and_broken_connection(new_page):
    page = new_page(PHONE, tolerate="Failed to load resource")
    table = Table.deal(page, "klondike", "28")
    stock = table.centres(pile("s"))[0]
    set_network(table)
    for _ in range(10):
        page.touchscreen.tap(*stock)
    assert len(table.shown()["w"]) == 10
    assert page.evaluate("[visualViewport.scale, `${getSelection()}`]") == [1, ""]

    set_network(table, offline=True)
    table.make("undo", by="touch")
    table.make("2H-t7", by="swipe")
    expect(page.locator("#sync")).to_have_text("Offline")
    assert table.shown()["t7"][-1] == "2H"
    set_network(table, latency=0)
    table.assert_agrees(table.saved())
    assert (len(table.shown()["w"]), table.shown()["t7"][-1]) == (9, "2H")


def test_offline_is_plain_and_nothing_unseen_is_kept_for_later(refused_page):
    page = refused_page
    table = Table.deal(page, "klondike", "2")
    banner, message = page.locator('[data-for="offline"]'), page.locator("#message")
    page.context.set_offline(True)
    expect(banner).to_have_text("Offline. All moves are saved.")
    table.make("draw")
    table.make("draw")
    expect(banner).to_have_text("Offline. 2 moves wait to be saved.")
    table.make("undo")
    expect(banner).to_have_text("Offline. 1 move waits to be saved.")
    for button in ("Hint", "New deal", "Restart"):
        page.locator(f"{pile('t7')} .card").first.click()
        expect(message).to_have_text("That card is face down.")
        table.button(button).click()
        expect(message).to_have_text("That cannot be done offline.")
    expect(banner).to_be_visible()
    page.context.set_offline(False)
    table.assert_agrees(1)
    expect(banner).to_be_hidden()
    assert (table.stored()["status"], table.stored()["hints"]) == ("playing", 0)


def test_a_setting_changed_offline_is_sent_again_even_after_a_reload(refused_page):
    page = refused_page
    table = Table.deal(page, "klondike", "28")
    page.route("**/api/settings", lambda route: route.abort())
    table.button("Settings").click()
    page.get_by_label("Four-colour deck").click()
    expect(page.locator("#settings-error")).to_contain_text("Not saved yet")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-four-colours", "true")
    page.unroute("**/api/settings")
    wait_for(lambda: page.request.get("/api/settings").json()["four_colours"])


def test_a_signed_out_table_says_so_and_keeps_its_moves(refused_page, new_page):
    page, other = refused_page, new_page().request
    account = {"name": "Signed out at table", "password": "correct horse"}
    page.request.post("/api/account", data=account)
    table = Table.deal(page, "klondike", "28")
    other.post("/api/sessions", data=account)
    release = hold_moves(page)
    table.make("draw")
    other.post(
        "/api/account/password",
        data={"password": "correct horse", "new_password": "battery staple"},
    )
    release()
    expect(page.get_by_role("heading", name="You were signed out")).to_be_visible()
    link = page.get_by_role("dialog").get_by_role("link", name="Sign in")
    expect(link).to_have_attribute("href", f"/account?next=/games/{table.id}#sign-in")
    page.request.post("/api/sessions", data=account | {"password": "battery staple"})
    page.reload()
    Table(page).assert_agrees(1)


def test_undo_and_redo_show_at_once(page):
    table = Table.deal(page, "klondike", "28", draw="3")
    dealt = table.shown()
    table.play("draw")
    drawn = table.shown()
    release = hold_moves(page)
    # A redo would only withdraw an undo that has yet to be sent.
    with page.expect_request(MOVES):
        table.make("undo")
    assert table.shown() == dealt
    table.make("redo")
    assert table.shown() == drawn
    expect(page.locator("#sync")).to_have_text("Saving")
    release()
    table.assert_agrees(3)


def test_unsent_moves_survive_a_reload_and_stay_on_screen(refused_page):
    page = refused_page
    table = Table.deal(page, "klondike", "28")
    page.route(MOVES, lambda route: route.abort())
    for move in ("AD-f", "2H-t7", "draw"):
        table.make(move, by="drag")
    played = table.shown()
    page.reload()
    expect(page.locator("#sync")).to_have_text("Offline")
    assert table.shown() == played
    page.unroute(MOVES)
    table.assert_agrees(3)
    assert page.evaluate("localStorage.length") == 0


def test_a_busy_server_is_asked_again(refused_page):
    table = Table.deal(refused_page, "klondike", "28")
    sent = []
    refused_page.on("request", lambda request: sent.append(request.post_data_json))
    busy = {"error": {"code": "busy", "message": "Try again."}}
    statuses = iter((503, 429))
    refused_page.route(
        MOVES, lambda route: route.fulfill(status=next(statuses), json=busy), times=2
    )
    table.make("draw")
    table.assert_agrees(1)
    assert list(filter(None, sent)) == [{"move": "draw", "version": 0}] * 3


def test_when_two_devices_move_at_once_the_loser_catches_up(refused_page):
    page = refused_page
    table = Table.deal(page, "klondike", "28")
    release = hold_moves(page)
    table.make("AD-f", by="drag")
    table.make("draw")
    page.request.post(f"/api/games/{table.id}/moves", data={"move": "2H-t7", "version": 0})
    release()
    expect(page.locator("#message")).to_contain_text("caught up")
    table.assert_agrees(1)


def test_going_to_the_rules_and_back_loses_nothing(page):
    table = Table.deal(page, "klondike", "28")
    table.play("AD-f")
    table.make("draw")
    page.get_by_role("link", name="Rules").click()
    page.wait_for_url(f"**/rules/klondike?from={table.id}")
    page.go_back()
    Table(page).assert_agrees(2)
