import itertools
import json
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from app.play.listing import PAGE_SIZE
from tests.browser.pages.people import REFUSALS
from tests.support.table import Table
from tests.support.wins import win_file


def test_filters_and_pages_have_addresses_that_back_and_reload_keep(page, guest):
    guest.lose(guest.deal("freecell"))
    for _ in range(PAGE_SIZE):
        guest.deal()
    guest.use(page).goto("/history")
    titles = page.locator(".history h2")
    expect(titles).to_have_count(PAGE_SIZE)
    page.get_by_role("link", name="Older").click()
    expect(titles).to_have_text(["FreeCell"])
    page.get_by_role("radio", name="In play").press("Space")
    expect(titles).to_have_count(PAGE_SIZE)
    expect(page.get_by_role("radio", name="In play")).to_be_focused()
    page.get_by_label("Game", exact=True).select_option("freecell")
    expect(page.get_by_text("None of your games matches")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Game", exact=True)).to_have_value("freecell")
    page.go_back()
    expect(titles).to_have_count(PAGE_SIZE)
    expect(page.get_by_label("Game", exact=True)).to_have_value("")
    page.go_back()
    expect(titles).to_have_text(["FreeCell"])


def test_giving_up_a_game_that_has_moved_on_needs_a_second_look(new_page, guest):
    game = guest.play(guest.deal(), ["draw"])
    page = guest.use(new_page(tolerate=REFUSALS))
    page.goto("/history")
    guest.play(game, ["draw"])

    def give_up():
        page.get_by_role("button", name="Give up Golf").click()
        page.get_by_role("dialog").get_by_role("button", name="Give up").click()

    give_up()
    expect(page.locator(".history dd").nth(1)).to_have_text("2")
    assert guest.get(f"/api/games/{game['id']}")["status"] == "playing"
    give_up()
    expect(page.get_by_role("link", name="Replay Golf")).to_be_visible()
    assert guest.get(f"/api/games/{game['id']}")["status"] == "lost"


def test_times_are_the_readers_own_also_after_a_swap(new_page, guest):
    guest.deal()
    played = datetime.fromisoformat(guest.get("/api/games")["games"][0]["played_at"])
    page = guest.use(new_page(timezone_id="Asia/Kathmandu", locale="en-GB"))
    page.goto("/history?status=won")
    page.get_by_role("radio", name="All").check()
    expect(page.locator("time")).to_contain_text(
        f"{played.astimezone(ZoneInfo('Asia/Kathmandu')):%H:%M}"
    )


def open_import(page):
    page.goto("/history")
    page.get_by_role("button", name="Import a game").click()
    return page.get_by_role("dialog")


def test_a_faulty_record_is_refused_and_kept_to_be_put_right(new_page):
    page = new_page(tolerate=REFUSALS)
    dialog = open_import(page)
    faulty = "Game: golf\nSeed: 52\n\ndraw\n<b>x</b>"
    file = {"name": "golf.txt", "mimeType": "text/plain", "buffer": faulty.encode("utf-16")}
    dialog.get_by_label("Choose a file").set_input_files(file)
    expect(dialog.get_by_role("alert")).to_contain_text("ine 5")
    text = dialog.get_by_label("Or paste it")
    expect(text).to_have_value(faulty)
    text.fill(faulty.replace("<b>x</b>", "redeal"))
    dialog.get_by_role("button", name="Import").click()
    expect(dialog.get_by_role("alert")).to_contain_text("redeal")
    assert text.input_value().endswith("redeal")
    assert page.context.cookies() == []
    text.fill(faulty.replace("<b>x</b>", "draw"))
    dialog.get_by_role("button", name="Import").click()
    game = Table(page).stored()
    assert (game["seed"], game["version"], game["ranked"]) == ("52", 2, False)


def test_a_file_is_sent_as_its_bytes_and_a_finished_game_opens_as_a_replay(page):
    record = win_file("golf").read_text().replace("\n", "\r\n").encode("utf-16")
    file = {"name": "win.txt", "mimeType": "text/plain", "buffer": record}
    open_import(page).get_by_label("Choose a file").set_input_files(file)
    page.wait_for_url("**/games/*/replay")
    assert [game["status"] for game in page.request.get("/api/games").json()["games"]] == ["won"]


def test_a_picture_is_refused_and_an_export_is_imported(new_page, guest):
    guest.lose(guest.deal())
    guest.deal()
    guest.play(guest.deal("klondike", seed="1"), ["draw"])
    guest.lose(guest.deal(seed="52"))
    page = new_page(tolerate=f"{REFUSALS}|ERR_FAILED")
    dialog = open_import(page)

    def choose(kind, content):
        file = {"name": "file", "mimeType": kind, "buffer": content}
        dialog.get_by_label("Choose a file").set_input_files(file)

    for kind, cause in [("image/jpeg", "a picture"), ("application/octet-stream", "not text")]:
        choose(kind, b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01" + bytes(range(256)))
        expect(dialog.get_by_role("alert")).to_contain_text(cause)
        expect(dialog.get_by_label("Or paste it")).to_have_value("")
    export = guest.get("/api/account/export")
    choose("application/json", json.dumps(export).encode("utf-16"))
    expect(dialog).to_contain_text("Left out: 1 whose deal was still secret.")
    expect(dialog.get_by_role("option")).to_contain_text(["All 3", "Golf", "Klondike", "Golf"])
    calls = itertools.count()
    page.route("**/api/records", lambda r: r.abort() if next(calls) == 1 else r.continue_())
    dialog.get_by_role("button", name="Import").click()
    expect(dialog).to_contain_text("Games imported: 1. Here already: 0. It stopped at Klondike")
    dialog.get_by_role("button", name="Import").click()
    expect(page.locator("#notice")).to_contain_text("Games imported: 3. Here already: 0.")
    imported = page.request.get("/api/games").json()["games"]
    assert [game["game"] for game in imported] == ["golf", "klondike", "golf"]
    dialog = open_import(page)
    choose("application/json", json.dumps(export).encode())
    dialog.get_by_role("button", name="Import").click()
    expect(page.locator("#notice")).to_contain_text("Games imported: 0. Here already: 3.")
    dates = [game["played_at"] for game in page.request.get("/api/games").json()["games"]]
    assert dates == [game["played_at"] for game in export["games"] if game["record"]]
