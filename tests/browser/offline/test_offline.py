"""Playing with the server stopped. Each test covers much, since starting Pyodide is dear."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.offline.engine import Engine
from app.rules.options import format_options
from app.rules.record import read_record
from tests.support.browsing import assert_accessible
from tests.support.client import PASSWORD
from tests.support.offline import FIRST_START
from tests.support.server import wait_for
from tests.support.table import Table
from tests.support.wins import WINS, known_win

ROOT = Path(__file__).parents[3]
UPLOADS = "**/api/offline/games"
ASK_ENGINE = """async (requests) => {
    const { Engine } = await import(document.querySelector("link[href$='/engine.js']").href);
    const engine = Engine.ofPage();
    return Promise.all(requests.map(([operation, given]) => engine.ask(operation, given)));
}"""
FILL_STORAGE = """() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""

pytestmark = pytest.mark.long


def dealt(page, game, seed):
    page.goto(f"/play/{game}?seed={seed}")
    return Table(page)


def stored(page):
    games = page.request.get("/api/games").json()["games"]
    return sorted((game["game"], game["status"], game["version"], game["ranked"]) for game in games)


def uploaded(page, *expected):
    """Opens a page, as that is all it takes."""
    page.goto("/history")
    expect(page.locator(".history > li")).to_have_count(len(expected))
    wait_for(lambda: stored(page) == sorted(expected))


def test_a_game_is_won_another_is_left_and_both_are_uploaded_once(page, server):
    assert_accessible(page)
    server.stop()
    seed, moves = known_win("pyramid")
    table = dealt(page, "pyramid", seed)
    assert "not ranked" in page.inner_text("#message")
    table.play_all(moves[:9])
    page.get_by_role("link", name="All games").click()
    page.locator(".resume").click()
    Table(page).play_all(moves[9:])
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    expected = [("pyramid", "won", len(moves), False)]

    # Its redeal shuffles, and must come out the same after a reload and at the server.
    seed, moves = known_win("gaps")
    count = moves.index("redeal") + 1
    table = dealt(page, "gaps", seed)
    table.play_all([*moves[:count], "undo", "redo"])
    before = table.shown()
    page.reload()
    assert (Table(page).saved(), table.shown()) == (count + 2, before)
    table.play_all(["undo", "redo", *moves[count : count + 2]])
    expect(page.locator("#passes")).to_have_text("1 redeal left")
    expected.append(("gaps", "playing", count + 6, False))

    server.start()
    lost = []
    page.context.route(UPLOADS, lambda route: (lost.append(route.fetch()), route.abort()), times=1)
    page.goto("/rules")
    wait_for(lambda: page.wait_for_timeout(50) or lost)
    page.context.new_page().goto("/")
    uploaded(page, *expected)
    assert all(game["seconds"] > 0 for game in page.request.get("/api/games").json()["games"])


def test_every_winning_record_replays_the_same_and_every_game_is_dealt(page, server):
    server.stop()
    page.goto("/")
    kept = []
    for path in sorted(WINS.glob("*.txt")):
        seed, log, history = read_record(path.read_text())
        options = format_options(history.game.named_options)
        dealt = Engine().deal(history.game.id, options, seed, "off")["kept"]
        kept.append(dealt | {"log": list(map(str, log)), "times": list(range(len(log)))})
    answers = page.evaluate(ASK_ENGINE, [("read", {"kept": one}) for one in kept])
    assert answers == [json.loads(json.dumps(Engine().read(one))) for one in kept]
    assert {answer["game"]["status"] for answer in answers} == {"won"}

    # Each start is from one snapshot of Python's memory, and must shuffle anew all the same.
    seeds = set()
    for _ in range(2):
        fresh = {"game": "golf", "options": "", "seed": "", "autoplay": "off"}
        seeds.add(page.evaluate(ASK_ENGINE, [("deal", fresh)])[0]["kept"]["seed"])
    assert len(seeds) == 2

    assert_accessible(page)
    page.get_by_role("searchbox").fill("montana")
    expect(page.locator(".tile:visible .face")).to_have_text(["Gaps"])
    page.locator(".banner").get_by_role("button", name="options").click()
    page.get_by_role("button", name="Draw 3", exact=True).click()
    page.get_by_role("button", name="Deal", exact=True).click()
    table = Table(page)
    table.play("draw")
    assert len(table.shown()["w"]) == 3
    table.button("Hint").click()
    expect(page.locator("#message")).to_have_attribute("data-tone", "hint")
    table.button("More").click()
    table.button("Can I still win?").click()
    expect(page.locator("#message")).to_contain_text("needs the server")

    page.evaluate(FILL_STORAGE)
    table.make("draw")
    expect(page.locator("#message")).to_contain_text("storage is full")
    page.evaluate("void makeRoom()")
    assert table.saved(2) == 2

    offline_table = page.url
    page.goto("/")
    expect(page.locator(".gold")).to_have_text(["Continue your game"])
    page.goto("/?launch=true", wait_until="commit")
    page.wait_for_url(offline_table)
    assert len(Table(page).shown()["w"]) == 6

    page.goto("/account")
    page.get_by_role("radio", name="Dark").check()
    page.get_by_role("radio", name="Traditional").check()
    for path, cards in ((offline_table, ".board"), ("/rules/golf", ".picture")):
        page.goto(path)
        card = page.locator(f"{cards} use[href*='cards-traditional.svg']").last
        wait_for(lambda card=card: card.evaluate("use => use.getBBox().width"))
    page.goto("/leaderboard")
    expect(page.get_by_role("heading", name="This page needs the server")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.goto("/play/klondike?seed=none")
    expect(page.locator("#reason")).to_contain_text("none")


def test_a_game_is_kept_for_its_player_and_in_both_places(page, server):
    account = {"name": "Ann", "password": PASSWORD}
    page.request.post("/api/account", data=account)
    ranked = Table.deal(page, "klondike")
    secret = server.seed_of(ranked.id)
    server.stop()
    ranked.make("draw")
    page.get_by_role("link", name="Deal offline").click()
    page.wait_for_url("**/offline/games/**")
    table = Table(page)
    table.play("draw")
    page.goto(f"/games/{ranked.id}")
    expect(page.get_by_text("This game is kept on the server")).to_be_visible()

    server.start()
    with page.expect_response(UPLOADS):
        page.goto(f"/games/{ranked.id}")
    assert Table(page).saved(1) == 1
    assert secret not in json.dumps(page.context.storage_state(indexed_db=True))
    page.goto("about:blank")
    page.request.post(f"/api/games/{table.id}/moves", data={"move": "undo", "version": 1})
    server.stop()
    page.goto(f"/games/{table.id}")
    Table(page).play_all(["draw", "draw"])
    page.goto("about:blank")

    server.start()
    page.context.clear_cookies()
    page.request.post("/api/account", data={"name": "Bob", "password": PASSWORD})
    page.goto("/offline")
    expect(page.locator("#others-waiting")).to_have_text("1")
    page.get_by_role("button", name="Switch it off").click()
    expect(page.get_by_role("button", name="Make it work offline")).to_be_visible()
    assert (stored(page), page.evaluate("caches.keys()")) == ([], [])

    page.request.post("/api/sessions", data=account)
    both = [("klondike", "playing", version, False) for version in (2, 3)]
    uploaded(page, ("klondike", "playing", 1, True), *both)
    page.wait_for_function("() => !localStorage['patience:offline']")


def test_an_upgrade_mixes_no_files_and_keeps_a_waiting_game(page, server, tmp_path):
    server.stop()
    table = dealt(page, "klondike", 28)
    table.play_all(["AD-f", "draw"])
    old_page, address = page, page.url

    server.cwd = tmp_path / "next"
    for folder in ("app", "static", "templates", "migrations"):
        shutil.copytree(ROOT / folder, server.cwd / folder)
    for name, line in [("app/offline/engine.py", "NEW = 1"), ("static/js/table/dom.js", "// New")]:
        with (server.cwd / name).open("a") as file:
            print(line, file=file)
    page.context.route(UPLOADS, lambda route: route.abort())
    # Else both tabs would give the new engine its slow first start.
    old_page.route("**/offline/kit.json", lambda route: route.abort())
    server.start()
    page = page.context.new_page()
    page.goto("/rules")
    release = re.search(r"/static/\w+/", page.request.get("/rules").text())[0]
    assert release not in old_page.content()
    engine = page.request.post("/api/offline", data={}).json()["engine"]
    prepared = "JSON.parse(localStorage['patience:offline']).prepared"
    wait_for(lambda: page.wait_for_timeout(250) or page.evaluate(prepared) == engine, FIRST_START)
    server.stop()

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(address)
    Table(page).play("undo")
    assert {found[0] for url in asked if (found := re.search(r"/static/\w+/", url))} == {release}
    assert [worker.url for worker in page.workers] == [server.url + engine]
    # The tab from before the upgrade follows, and plays on.
    table.saved(3)
    table.play("redo")

    page.context.unroute(UPLOADS)
    server.start()
    uploaded(page, ("klondike", "playing", 4, False))


def test_nobody_who_has_not_asked_downloads_any_of_it(new_page):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto("/")
    dealt(page, "klondike", 28).play("draw")
    assert [url for url in asked if re.search("/offline/|/api/offline|service-worker", url)] == []
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
