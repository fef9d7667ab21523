"""What the table shows, and that it fits."""

import pytest
from playwright.sync_api import expect

from app.rules.games import GAMES
from tests.browser.table.lines import won_until
from tests.support.browsing import PHONE, assert_accessible
from tests.support.table import Table, card, pile
from tests.support.wins import known_win

PHONES = [(360, 640), (640, 360)]
SIZES = [*PHONES, (2560, 1440)]
# After two frames, in which the board answers a new size.
_MEASURE = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const box = (element) => element.getBoundingClientRect();
    const board = box(document.getElementById("board"));
    const bodies = [...document.querySelectorAll(".card-body")].map(box);
    const isOutside = (part, whole) => part.left < whole.left - 1 || part.top < whole.top - 1
        || part.right > whole.right + 1 || part.bottom > whole.bottom + 1;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const controls = [...document.querySelectorAll("#table > :not(dialog) :is(a, button)")];
    const strips = [...document.querySelectorAll("[data-card]:not(.buried)")].map(box);
    return {
        outside: bodies.filter((body) => isOutside(body, board)).length
            + [board, ...controls.map(box)].filter((part) => isOutside(part, screen)).length,
        width: bodies[0].width,
        strip: Math.min(...strips.map(({ height }) => height + 1)) / bodies[0].height,
    };
}"""

# All that can take room from the cards, at once.
_TAKE_ROOM = """() => {
    document.getElementById("intro").hidden = false;
    for (const control of document.querySelectorAll("[name=left_handed], [data-action=fan]")) {
        control.click();
    }
}"""


def assert_fits(page, narrowest, sizes=SIZES):
    # Only the layout matters, and painting a large screen is slow.
    page.evaluate("document.documentElement.style.opacity = 0")
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found = page.evaluate(_MEASURE)
        where = page.title(), width, height
        assert found["outside"] == 0, where
        assert found["width"] >= narrowest, where
        assert found["strip"] >= 0.21, where


@pytest.mark.parametrize("featured", [True, pytest.param(False, marks=pytest.mark.long)])
def test_every_game_fits_every_screen(page, featured):
    for game in (kind.id for kind in GAMES.values() if bool(kind.featured) is featured):
        seed, moves = known_win(game)
        page.set_viewport_size(PHONE["viewport"])
        page.request.patch("/api/settings", data={"left_handed": False})
        Table.deal(page, game, seed, made=moves[: len(moves) // 3])
        assert_fits(page, narrowest=34)
        with page.expect_response("**/api/settings"):
            page.evaluate(_TAKE_ROOM)
        assert_fits(page, narrowest=28, sizes=SIZES if featured else PHONES)


def test_the_fullest_toolbar_fits_in_large_print(page):
    page.request.patch("/api/settings", data={"large_print": True})
    Table.deal(page, "cruel", "1", introduced=False)
    assert_fits(page, narrowest=28)


def test_the_deal_the_passes_and_what_is_owed_are_shown_and_a_quick_save_is_not(page):
    table = Table.deal(page, "klondike", "28", passes="3")
    note, figure = page.locator(".table-note"), page.locator("#score-figure")
    expect(note).to_contain_text("Deal 28 2 more passes after this one")
    table.send([*["draw"] * 24, "redeal"])
    expect(note).to_contain_text("1 more pass after this one")
    expect(figure).to_have_text("You owe100")
    table.play("AD-f")
    expect(figure).to_have_text("You owe85")
    assert table.stored()["score"] == 0
    expect(page.locator("#sync")).to_be_hidden()


def test_scorpions_longest_column_stays_readable(page):
    seed, moves = won_until("scorpion", lambda view: max(map(len, view["piles"].values())) > 22)
    Table.deal(page, "scorpion", seed, made=moves)
    assert_fits(page, narrowest=34)


def test_marks_show_the_base_rank_and_a_spent_stock(page):
    table = Table.deal(page, "florentine", "6", made=["draw"] * 45)
    expect(page.locator("[data-role=foundation] [data-text='from 2']")).to_have_count(1)
    expect(page.locator(f"{pile('f2')} .pile-base")).to_have_attribute("data-text", "2♦\ufe0e")
    table.send(["draw"])
    expect(page.locator(pile("s"))).to_have_attribute("data-state", "spent")
    page.click(pile("s"))
    expect(page.locator("#message")).to_have_text("The stock is spent.")


def test_notes_give_a_count_and_a_streak(page):
    def note(name):
        return page.locator(f"{pile(name)} .pile-note")

    Table.deal(page, "canfield", "1")
    expect(note("r1")).to_have_attribute("data-count", "13")
    seed, moves = won_until("tripeaks", lambda view: "w" in view["marks"])
    Table.deal(page, "tripeaks", seed, made=moves)
    expect(note("w")).to_have_attribute("data-text", "Streak 2")


def test_a_finished_hour_is_turned_over(page):
    seed, moves = won_until("dozen", lambda view: view["marks"]["f7"].state == "closed")
    table = Table.deal(page, "dozen", seed, made=moves[:-1])
    expect(page.locator(f"{pile('f7')} .pile-note")).to_have_attribute("data-text", "to 7♣\ufe0e")
    table.send(moves[-1:])
    assert page.locator(f"{card('7C')} use").get_attribute("href").endswith("#back-lattice")


def test_stacked_piles_fan_out(page):
    table = Table.deal(page, "cruel", "1")
    expect(page.locator(".buried")).to_have_count(36)
    table.button("Fan out").click()
    expect(page.locator(".buried")).to_have_count(0)


def test_the_page_holds_no_card_that_is_face_down(page):
    table = Table.deal(page, "klondike", "28")
    table.play_all(["draw", "undo"])
    seen = {text for cards in table.shown().values() for text in cards} - {"##"}
    drawn = page.locator("#board use").evaluate_all("all => all.map(use => use.href.baseVal)")
    assert {href[-2:] for href in drawn if "#card-" in href} == seen
    assert page.locator("#board .card[aria-label*=' of ']").count() == len(seen) == 7


@pytest.mark.parametrize(("game", "theme"), [("pyramid", "light"), ("cruel", "contrast")])
def test_the_table_is_accessible(new_page, game, theme):
    page = new_page(PHONE)
    page.request.patch("/api/settings", data={"theme": theme})
    Table.deal(page, game, "3", introduced=False)
    assert_accessible(page)


def test_dialogs_are_accessible_and_close_on_escape(page):
    table = Table.deal(page, "klondike", "28")
    table.play("draw")
    for open_it in (
        table.button("More").click,
        table.button("Settings").click,
        table.button("New deal").click,
        lambda: page.keyboard.press("?"),
        lambda: table.send(["resign"]),
    ):
        open_it()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_board_draws_alone_twice_on_a_page_and_moves_a_node(page):
    Table.deal(page, "aces-up", "4")
    found = page.evaluate("""async () => {
        const { layouts, roles, sprite } = JSON.parse(document.getElementById("setup").textContent);
        const { Board } = await import(sprite.replace("cards.svg", "js/board/board.js"));
        const empty = { t3: [], t4: [], s: [], x: [] };
        const view = (t1, t2) => ({ piles: { t1, t2, ...empty }, marks: {}, slots: {} });
        const boards = [1, 2].map(() => {
            const element = document.body.appendChild(document.createElement("div"));
            element.style.height = "300px";
            const board = new Board(element, { layouts, roles, sprite });
            board.show(view(["7H1", "7H2"], ["8S"]));
            return board;
        });
        const moved = boards[0].elementAt({ pile: "t1", index: 1 });
        boards[0].show(view(["7H1"], ["8S", "7H2"]));
        boards[1].markMove("8S-t3");
        return [
            moved.parentElement.dataset.pile,
            ...boards.map(({ element }) => element.querySelectorAll(".hinted").length),
            boards[0].element.querySelectorAll("[role=button]").length,
        ];
    }""")
    assert found == ["t2", 0, 2, 0]
