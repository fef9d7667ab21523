import re

from playwright.sync_api import expect

from app.rules.games import GAMES
from tests.browser.pages.checks import assert_fits
from tests.browser.pages.people import REFUSALS
from tests.support.browsing import PHONE, assert_accessible
from tests.support.table import Table


def play_button(page, game):
    """Not that of the game's daily deal."""
    return page.locator("[data-deal]").get_by_role("button", name=f"Play {game}")


def open_options(page, game):
    page.get_by_role("button", name=re.compile(f"^{game} options")).click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("Advanced").click()
    return dialog


def test_one_click_deals_one_game_which_waits_in_the_lobby_once_begun(page):
    page.goto("/")
    play_button(page, "FreeCell").dblclick()
    table = Table(page)
    assert (table.stored()["game"], table.stored()["ranked"]) == ("freecell", True)
    page.go_back()
    waiting = page.get_by_role("main").get_by_role("link", name="Continue")
    expect(page.get_by_role("heading", name="Welcome back")).to_be_visible()
    expect(waiting).to_have_count(0)
    page.go_forward()
    table.send(table.stored()["legal"][:1])
    page.go_back()
    expect(waiting).to_have_count(1)
    waiting.click()
    assert Table(page).id == table.id


def test_a_tile_continues_its_open_game_or_deals_another(page, guest):
    golf, _ = (guest.play(guest.deal(game), ["draw"]) for game in ("golf", "klondike"))
    guest.use(page).goto("/")
    link = page.get_by_role("link", name="Continue Golf")
    expect(link).to_have_attribute("href", f"/games/{golf['id']}")
    page.get_by_role("button", name="Play Golf: New deal").click()
    assert Table(page).id != golf["id"]


def test_the_gold_button_is_in_sight_and_the_places_fit_at_any_size_of_text(page, guest):
    def assert_in_sight(words):
        for width, height in ((1024, 768), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".gold")).to_have_text([words])
            expect(page.locator(".gold")).to_be_in_viewport(ratio=1)

    page.goto("/")
    assert_in_sight("Play Klondike")
    guest.play(guest.deal("spider"), ["draw"])
    guest.use(page).reload()
    assert_in_sight("Continue Spider")

    page.evaluate("document.documentElement.style.fontSize = '200%'")
    places = page.get_by_role("navigation", name="Site").get_by_role("link")
    expect(places).to_have_text(["Play", "Daily", "Friends", "Leaders", "Learn"])
    assert places.evaluate_all("links => links.every(a => a.scrollWidth <= a.clientWidth)")
    page.locator("#who summary").click()
    assert_fits(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="History")).to_be_hidden()
    page.locator("#who summary").click()
    page.get_by_role("link", name="History").click()
    expect(page).to_have_title("History · Patience")


def test_the_installed_app_deals_the_usual_game_once(page, guest):
    guest.lose(guest.deal("spider"))
    guest.use(page).goto("/")
    open_options(page, "Spider").get_by_role("radio", name="Two").check()
    page.goto("/?launch=true")
    game = Table(page).stored()
    assert (game["game"], game["options"]["suits"]) == ("spider", "2")
    page.go_back()
    expect(page.locator(".gold")).to_have_text("Play Spider")


def test_small_screens_show_the_chosen_options_and_a_deal_number_is_checked_and_played(new_page):
    page = new_page(PHONE, tolerate=REFUSALS)
    page.goto("/")
    dialog = open_options(page, "Canfield")
    dialog.get_by_role("radio", name="Free choice").check()
    summary = page.locator("[data-deal=canfield] [data-summary]")
    expect(summary).to_have_text("Easy · Reserve: Free choice")
    assert summary.evaluate("words => words.scrollWidth <= words.clientWidth")

    page.set_viewport_size({"width": 640, "height": 360})
    dialog.get_by_role("radio", name="Hard").check()
    number = dialog.get_by_label("Play deal number")
    number.fill("0")
    number.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("from 1 to 8589934591")
    expect(number).to_have_value("0")
    field, refusal = number.bounding_box(), dialog.get_by_role("alert").bounding_box()
    assert 0 < field["y"] < refusal["y"] - field["height"]
    number.fill(" 617 ")
    dialog.get_by_role("button", name="Deal").click()
    game = Table(page).stored()
    assert (game["seed"], game["ranked"], game["winnable"]) == ("617", False, False)


def test_presets_and_options_are_remembered(new_page):
    page = new_page(PHONE)
    page.goto("/")
    dialog = open_options(page, "Klondike")
    dialog.get_by_role("button", name="Vegas").click()
    expect(dialog.get_by_role("radio", name="Three cards")).to_be_checked()
    expect(dialog.get_by_role("button", pressed=True)).to_have_text("Vegas")
    dialog.get_by_role("radio", name="Unlimited").check()
    expect(dialog.get_by_role("button", pressed=True)).to_have_count(0)
    page.reload()
    expect(page.locator(".banner").get_by_role("button", name="options")).to_contain_text(
        "Draw: Three cards · Scoring: Vegas"
    )
    play_button(page, "Klondike").click()
    assert Table(page).stored()["options"] == {
        "draw": "3",
        "passes": "unlimited",
        "scoring": "vegas",
    }


def test_a_winnable_deal_and_a_number_left_behind(page):
    page.goto("/")
    dialog = open_options(page, "Golf")
    dialog.get_by_role("radio", name="Medium").check()
    dialog.get_by_label("Play deal number").fill("52")
    page.keyboard.press("Escape")
    expect(page.locator("[data-deal=golf] [name=seed]")).to_have_value("")
    play_button(page, "Golf").click()
    game = Table(page).stored()
    assert (game["seed"], game["ranked"], game["level"]) == (None, True, "medium")


def test_a_newcomer_does_not_wait_for_easy_and_the_level_carries_on(new_page):
    page = new_page(PHONE)
    page.goto("/")
    expect(page.get_by_role("button", name="TriPeaks options")).to_contain_text("Easy")
    play_button(page, "TriPeaks").click()
    table = Table(page)
    expect(page.get_by_text("No Easy deal was ready, so this one is random.")).to_be_visible()
    assert (table.stored()["level"], table.stored()["ranked"]) == (None, True)
    table.button("New deal").click()
    page.wait_for_url(lambda url: table.id not in url)
    table = Table(page)
    assert table.stored()["level"] == "easy"
    table.button("More").click()
    table.button("Change options and deal").click()
    page.get_by_role("radio", name="Random").check()
    table.button("Deal").click()
    page.wait_for_url(lambda url: table.id not in url)
    assert Table(page).stored()["winnable"] is False
    page.goto("/")
    expect(page.get_by_role("button", name="TriPeaks options")).to_contain_text("Random")


def test_with_no_connection_the_lobby_says_so_and_can_be_tried_again(new_page):
    page = new_page(tolerate="ERR_INTERNET_DISCONNECTED")
    page.goto("/")
    page.context.set_offline(True)
    open_options(page, "Cruel").get_by_role("button", name="Close").click()
    play_button(page, "Cruel").click()
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    play_button(page, "Cruel").click()
    assert Table(page).stored()["game"] == "cruel"


def test_a_link_and_the_deals_after_it_leave_the_tiles_level_alone(page):
    page.goto("/play/klondike")
    table = Table(page)
    table.button("New deal").click()
    page.wait_for_url(lambda url: table.id not in url)
    assert Table(page).stored()["winnable"] is False
    page.goto("/")
    expect(page.locator(".banner [data-summary]")).to_contain_text("Easy")


def test_the_search_box_knows_other_names_and_works_by_keyboard(new_page):
    page = new_page(PHONE)
    page.goto("/")
    box, status = page.get_by_role("searchbox"), page.locator("[role=search] [aria-live]")
    found = page.locator(".tile:visible .face")
    for typed, names in {
        "DÉMON": ["Canfield"],
        "  free cell ": ["FreeCell"],
        "bakers": ["Baker's Dozen", "Baker's Game"],
        "golf solit": ["Golf"],
        "ｍｏｎｔａｎａ": ["Gaps"],
        "chess": [],
    }.items():
        box.fill(typed)
        expect(found).to_have_text(names)
    expect(status).to_have_text("No game here has that name.")
    box.fill("")
    expect(found).to_have_count(len(GAMES) - 1)

    page.locator("[data-deal=spider]").evaluate("tile => tile.dataset.names += '|スパイダー|Паук'")
    for typed in ("すぱいだー", "ｽﾊﾟｲﾀﾞ", "ПАУК"):
        box.fill(typed)
        expect(found).to_have_text(["Spider"])
    expect(status).to_have_text("1 game")

    box.fill("solitaire")
    assert_accessible(page)
    box.press("Enter")
    expect(found.first).to_be_focused()
    page.keyboard.press("Enter")
    assert Table(page).stored()["game"] == "klondike"
