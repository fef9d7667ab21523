from playwright.sync_api import expect

from tests.browser.pages.people import REFUSALS
from tests.support.browsing import PHONE
from tests.support.table import Table


def open_options(page, game):
    page.get_by_role("button", name=f"{game} options").click()
    return page.get_by_role("dialog")


def test_one_click_deals_one_game_which_then_waits_in_the_lobby(page):
    page.goto("/")
    page.get_by_role("button", name="Play FreeCell").dblclick()
    table = Table(page)
    assert (table.stored()["game"], table.stored()["ranked"]) == ("freecell", True)
    page.go_back()
    waiting = page.get_by_role("region", name="Go on with").get_by_role("listitem")
    expect(waiting).to_have_count(1)
    waiting.get_by_role("link").click()
    assert Table(page).id == table.id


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
    expect(page.get_by_role("button", name="Klondike options")).to_contain_text(
        "Draw: Three cards · Scoring: Vegas"
    )
    page.get_by_role("button", name="Play Klondike").click()
    assert Table(page).stored()["options"] == {
        "draw": "3",
        "passes": "unlimited",
        "scoring": "vegas",
    }


def test_a_deal_number_is_checked_and_played(new_page):
    page = new_page(tolerate=REFUSALS)
    page.goto("/")
    dialog = open_options(page, "FreeCell")
    dialog.get_by_label("Winnable deals only").check()
    number = dialog.get_by_label("Play deal number")
    number.fill("0")
    number.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("from 1 to 2147483647")
    expect(number).to_have_value("0")
    number.fill(" 617 ")
    dialog.get_by_role("button", name="Deal").click()
    game = Table(page).stored()
    assert (game["seed"], game["ranked"], game["winnable"]) == ("617", False, False)


def test_a_winnable_deal_and_a_number_left_behind(page):
    page.goto("/")
    dialog = open_options(page, "Golf")
    dialog.get_by_label("Winnable deals only").check()
    dialog.get_by_label("Play deal number").fill("52")
    page.keyboard.press("Escape")
    expect(page.locator("#options-golf [name=seed]")).to_have_value("")
    page.get_by_role("button", name="Play Golf").click()
    game = Table(page).stored()
    assert (game["seed"], game["ranked"], game["winnable"]) == (None, True, True)


def test_with_no_connection_the_lobby_says_so_and_can_be_tried_again(new_page):
    page = new_page(tolerate="ERR_INTERNET_DISCONNECTED")
    page.goto("/")
    page.context.set_offline(True)
    page.get_by_role("button", name="Play Cruel").click()
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_role("button", name="Play Cruel").click()
    assert Table(page).stored()["game"] == "cruel"
