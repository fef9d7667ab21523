"""Pasted boards in the lobby and at the solver, and copying a game out."""

from playwright.sync_api import expect

from app.rules.seeds import deck_of
from tests.browser.pages.checks import assert_sound
from tests.formats.writing import SAMPLES, sample
from tests.support.server import wait_for
from tests.support.table import Table

COLUMNS = sample("columns-unwinnable.txt")
REFUSALS = "status of 422"


def test_a_pasted_board_is_shown_played_and_copied_out(new_page):
    page = new_page(tolerate=REFUSALS, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.get_by_role("button", name="FreeCell options").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("Advanced").click()
    field, cards = dialog.get_by_label("paste a board"), dialog.locator(".preview use")
    field.fill(COLUMNS)
    expect(cards).to_have_count(52)
    assert cards.first.get_attribute("href").endswith("QS")
    field.fill(COLUMNS.replace("2H", "3H"))
    expect(dialog.get_by_role("alert")).to_have_text("Written too often: 3H. Missing: 2H.")
    expect(cards.first).to_be_hidden()
    field.fill(COLUMNS)
    expect(cards.first).to_be_visible()
    dialog.get_by_role("button", name="Deal").click()
    game = Table(page).stored()
    assert deck_of(game["seed"]) == deck_of("781948")

    page.goto(f"/games/{game['id']}/replay")
    page.get_by_role("button", name="Copy the board").click()
    expect(page.locator("#notice")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()").endswith(": 2C AH KC 9H TH 3S\n")


def test_the_solver_answers_steps_through_a_win_and_deals_it(new_page):
    page = new_page(tolerate=REFUSALS)
    page.goto("/solve?game=golf&seed=0")
    field, solve = page.get_by_label("Deal number, board"), page.get_by_role("button", name="Solve")
    solve.click()
    expect(page.locator("#question .refusal")).to_contain_text("is not a deal number or a board")
    field.fill("1")
    field.press("Enter")
    expect(page.locator("#verdict")).to_have_text("No, it cannot be won")
    expect(page.locator("#scrubber")).to_be_hidden()

    # A record chooses its own game, and the viewer's keys leave the text alone.
    field.fill("Game: golf\nOptions: wrap=yes\nSeed:")
    field.press_sequentially(" 52\ndraw")
    expect(page.locator("#answer")).to_be_hidden()
    page.get_by_label("Game", exact=True).select_option("klondike")
    solve.click()
    expect(page.locator("#verdict")).to_have_text("Yes, it can be won")
    expect(page.locator("#golf-wrap")).to_have_value("yes")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#scrubber")).to_have_value("1")
    assert_sound(page)
    page.get_by_role("button", name="Play on from here").click()
    game = Table(page).stored()
    assert (game["seed"], game["options"], game["version"]) == ("52", {"wrap": "yes"}, 1)


def test_the_solver_keeps_its_question_and_answers_no_other(new_page):
    page = new_page()
    page.goto("/solve?game=yukon&seed=1")
    note = page.get_by_text("numbers differently").locator("visible=true")
    expect(note).to_have_count(1)
    page.get_by_label("Game", exact=True).select_option("golf")
    expect(note).to_have_count(0)

    # Deal 1 cannot be won, and its answer comes after the number has changed.
    field, held = page.get_by_label("Deal number, board"), []
    page.route("**/api/solve", lambda route: held.append(route), times=1)
    field.press("Enter")
    wait_for(lambda: page.evaluate("1") and held)
    field.fill("2")
    held[0].continue_()
    expect(page.locator("#waiting")).to_be_empty()
    expect(page.locator("#answer")).to_be_hidden()

    board = sample("golf.board")
    field.fill(board)
    page.locator("#golf-wrap").select_option("yes")
    page.get_by_role("button", name="Solve").click()
    page.get_by_role("button", name="Play this deal").click()
    page.wait_for_url("**/games/*")
    page.go_back()
    expect(field).to_have_value(board)
    expect(page.locator("#golf-wrap")).to_have_value("yes")
    expect(page.locator("#about")).to_have_text("Golf, the deal below.")


def test_import_asks_which_game_a_board_is(new_page):
    page = new_page(tolerate=REFUSALS)
    page.goto("/history")
    page.get_by_role("button", name="Import a game").click()
    page.get_by_label("Choose a file").set_input_files(SAMPLES / "pysol-yukon.board")
    games = page.get_by_role("group", name="Which game is this?").get_by_role("button")
    expect(games).to_have_text(["Yukon", "Russian Solitaire"])
    games.last.click()
    assert Table(page).stored()["game"] == "russian"
