"""What only some games have: places that fetch, shuffled redeals, and named foundations."""

from playwright.sync_api import expect

from app.rules.cards import DECK
from tests.browser.table.test_saving import hold_moves
from tests.support.browsing import PHONE, assert_accessible
from tests.support.table import Table, card, pile


def lit(page):
    return {each.get_attribute("data-card") for each in page.locator(".card.target").all()}


def test_a_place_in_gaps_fetches_its_card_or_offers_its_twos(new_page):
    page = new_page(PHONE)
    table = Table.deal(page, "gaps", "15")
    assert_accessible(page)
    page.get_by_role("button", name="row 3, place 2, empty, blocked").tap()
    expect(page.locator("#message")).to_contain_text("Nothing fits")
    page.get_by_role("button", name="row 4, place 10, empty, needs Queen of clubs").tap()
    table.saved(1)
    page.tap(pile("t27"))
    assert lit(page) == {"2C", "2D", "2H", "2S"}
    page.tap(card("2S"))
    table.assert_agrees(2)
    assert (table.shown()["t49"], table.shown()["t27"]) == (["QC"], ["2S"])
    expect(page.get_by_role("group", name="row 3, place 1, 1 card, in order")).to_be_visible()


def test_the_keyboard_chooses_a_two_and_a_left_hand_does_not_turn_the_rows_round(page):
    page.request.patch("/api/settings", data={"left_handed": True})
    table = Table.deal(page, "gaps", "15")
    for key in ("1", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#announcements")).to_contain_text("Choose 2 of diamonds, 2 of hearts")
    for key in ("m", "m", "Enter"):
        page.keyboard.press(key)
    table.assert_agrees(1)
    assert table.shown()["t27"] == ["2H"]
    assert table.box(pile("t1"))["x"] < table.box(pile("t2"))["x"]


def test_a_shuffled_redeal_is_asked_about_and_shown_only_once_it_is_made(page):
    table = Table.deal(page, "gaps", "15")
    before, redeal = table.shown(), page.locator("#redeal")
    expect(redeal).to_have_accessible_description("2 redeals left")
    redeal.click()
    table.button("Keep playing").click()
    release = hold_moves(page)
    page.keyboard.press("d")
    with page.expect_request("**/moves"):
        page.click("#confirm-redeal [value=yes]")
    page.click(card("QC"))
    assert table.shown() == before
    release()
    table.assert_agrees(1)
    shuffled = table.shown()
    expect(redeal).to_have_attribute("data-left", "1")
    table.play("undo")
    assert table.shown() == before != shuffled
    table.play_all(["redeal", "redeal"])
    expect(redeal).to_have_attribute("aria-disabled", "true")


def test_a_card_goes_to_the_foundation_that_it_is_put_on_in_calculation(page):
    first = ["AC", "2C", "3C", "4C", "4D", "6D"]
    deck = " ".join([*first, *(text for text in DECK if text not in first)])
    table = Table.deal(page, "calculation", deck, made=["4D-f2"])
    notes = page.locator("[data-role=foundation] [data-text='→ 6']")
    expect(notes).to_have_count(2)
    table.play("6D-f3")
    assert table.stored()["last_move"] == "6D-f3"
    expect(page.locator(f"{pile('f3')} .pile-note")).to_have_attribute("data-text", "→ 9")
