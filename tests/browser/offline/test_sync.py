"""A game that this browser holds, as the network and its player come and go."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browsing import assert_accessible
from tests.support.client import PASSWORD
from tests.support.offline import Network, logs_at_server, sign_out_from_elsewhere
from tests.support.server import wait_for
from tests.support.table import Table

pytestmark = pytest.mark.long


def test_with_a_network_it_is_any_other_game_and_at_a_cut_it_goes_on(page):
    network, mark = Network(page), page.locator("#sync")
    network.cut()
    page.goto("/play/klondike?seed=28")
    table = Table(page)
    table.play("draw")
    expect(mark).to_have_text("Saved on this device")
    network.mend()
    expect(mark).to_have_text("Saved")
    table.play("draw")
    table.assert_agrees(2)
    table.send(["undo"])
    table.assert_agrees(3)

    page.goto(f"/games/{table.id}")
    Table(page).play("draw")
    network.cut()
    # At the server's own page, with no reload; and a hidden card comes up.
    table.play("AD-f")
    expect(mark).to_have_text("Saved on this device")
    page.request.post(f"/api/games/{table.id}/moves", data={"move": "undo", "version": 4})
    network.mend()
    expect(page.locator("#message")).to_contain_text("You keep both")
    expect(mark).to_have_text("Saved")
    branch = Table(page)
    assert branch.id != table.id
    branch.assert_agrees(5)

    # As if the page had been closed with a move on its way.
    network.cut()
    outbox = json.dumps({"version": 5, "queue": [{"move": "draw"}]})
    page.evaluate(
        "([key, text]) => (localStorage[key] = text)", [f"patience:unsent:{branch.id}", outbox]
    )
    page.reload()
    assert Table(page).saved(6) == 6
    network.mend()
    expect(mark).to_have_text("Saved")
    shared = ["draw", "draw", "undo", "draw"]
    assert logs_at_server(page) == [[*shared, "undo"], [*shared, "AD-f", "draw"]]


def test_the_deal_after_a_link_that_was_dealt_offline_leaves_the_lobbys_level_alone(page):
    network = Network(page)
    network.cut()
    page.goto("/play/klondike")
    table = Table(page)
    network.mend()
    expect(page.locator("#sync")).to_have_text("Saved")
    table.button("New deal").click()
    page.wait_for_url(lambda url: table.id not in url)
    assert Table(page).stored()["ranked"]
    levels = page.request.post("/api/offline", data={}).json()["player"]["levels"]
    assert levels["klondike"] == "easy"


def test_games_of_a_signed_out_browser_go_to_nobody_unasked(page, server):
    page.request.post("/api/account", data={"name": "Ann", "password": PASSWORD})
    network = Network(page)
    network.cut()
    page.goto("/play/klondike?seed=28")
    Table(page).play("AD-f")
    page.goto("about:blank")
    sign_out_from_elsewhere(page, server)
    network.mend()
    page.goto("/offline")
    expect(page.locator("#others-waiting")).to_have_text("1")

    network.cut()
    page.goto("/")
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    page.goto("/play/klondike?seed=28")
    expect(page.locator("#message")).to_contain_text("You are signed out")
    Table(page).play("draw")
    page.goto("about:blank")
    network.mend()

    page.context.clear_cookies()
    page.request.post("/api/account", data={"name": "Bob", "password": PASSWORD})
    page.goto("/history")
    page.get_by_role("button", name="Not mine").click()
    expect(page.locator("#unowned")).to_be_hidden()
    assert logs_at_server(page) == []
    page.goto("/offline")
    expect(page.locator("#unowned")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Add them to my games").click()
    expect(page.locator("#others-all")).to_have_text("1")
    wait_for(lambda: logs_at_server(page) == [["draw"]])

    page.get_by_role("button", name="Remove them").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator("#of-others")).to_be_hidden()
    stored = json.dumps(page.context.storage_state(indexed_db=True))
    assert ("draw" in stored, '"", "AD-f"' in stored) == (True, False)
