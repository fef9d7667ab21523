"""The board by itself, given positions: its room, touches, hints and flights."""

import json

import pytest

from app.rules.games import game_for
from app.rules.view import view_of
from app.web.pages.layouts import board_setup
from tests.browser.board.boards import ONE_FOR_EACH_BOARD
from tests.support.browsing import PHONE

UPRIGHT, ON_ITS_SIDE = (354, 490), (580, 318)
RUN = [f"{rank}S1" for rank in "KQJT98765432A"]

_BUILD = """async (given) => {
    const [setup, view, [width, height], look] = JSON.parse(given);
    const { Board } = await import("/static/js/board/board.js");
    const element = document.createElement("div");
    Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
    document.body.replaceChildren(element);
    Object.assign(window, { view, board: new Board(element, { ...setup, ...look }) });
    board.show(view);
    return Object.fromEntries([...board.piles].map(([id, pile]) => [id, pile.box]));
}"""


@pytest.fixture
def page(new_page):
    page = new_page(moving=True)
    page.goto("/privacy")
    page.add_style_tag(url="/static/css/board.css")
    return page


def draw(page, game, size, piles=None, dimmed=None, options=None, **look):
    """Deal 2, with some piles replaced. Gives each pile's box."""
    rules = game_for(game, options or {})
    view = view_of(rules, rules.start("2"))
    view = {**view, "piles": view["piles"] | (piles or {}), "dimmed": dimmed or {}}
    return page.evaluate(_BUILD, json.dumps([board_setup(rules), view, size, look]))


def overlap(one, other):
    return all(
        one[start] < other[start] + other[length] and other[start] < one[start] + one[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_an_upright_phone_has_every_stock_at_the_bottom(page):
    assert draw(page, "klondike", (410, 318), stockBelow=True)["s"]["y"] < 10
    page.set_viewport_size(PHONE["viewport"])
    for game in (game for game in ONE_FOR_EACH_BOARD if "stock" in game_for(game).roles.values()):
        boxes = draw(page, game, UPRIGHT, stockBelow=True)
        stock = boxes.pop("s")
        assert stock["y"] == max(stock["y"], *(box["y"] for box in boxes.values())), game
        assert stock["y"] + stock["height"] > UPRIGHT[1] - 25, game
        assert not any(overlap(stock, box) for box in boxes.values()), game
    right, left = (
        draw(page, "klondike", UPRIGHT, stockBelow=True, mirrored=hand) for hand in (False, True)
    )
    assert (right["s"]["x"], left["s"]["x"]) == (right["t7"]["x"], left["t7"]["x"])
    assert right["w"]["y"] == right["s"]["y"]
    under_an_introduction = draw(page, "klondike", (354, 305), stockBelow=True)
    assert under_an_introduction["s"]["y"] > 200
    draw(page, "spider", (354, 305), stockBelow=True)
    assert page.evaluate("board.cardSize.deck") == "large"
    assert draw(page, "klondike", UPRIGHT, stockBelow=False)["s"]["y"] < 10


def test_on_its_side_a_phone_gives_columns_all_the_height_and_width(page):
    for game in ("klondike", "freecell", "canfield", "spider"):
        assert draw(page, game, ON_ITS_SIDE)["t1"]["y"] < 10, game
    boxes = draw(page, "scorpion", ON_ITS_SIDE, {"t1": RUN + RUN[:5]})
    assert boxes["t1"]["height"] > 0.97 * ON_ITS_SIDE[1]
    assert boxes["t7"]["x"] - boxes["s"]["x"] > 0.85 * ON_ITS_SIDE[0]


def test_on_its_side_a_very_long_column_goes_on_in_a_second_lane(page):
    column = ["##"] * 5 + RUN[:12] + [f"{card[:2]}2" for card in RUN]
    for mirrored in (False, True):
        boxes = draw(page, "spider", ON_ITS_SIDE, {"t4": column}, mirrored=mirrored)
        folded = boxes.pop("t4")
        assert not any(overlap(folded, box) for box in boxes.values())
        assert folded["y"] + folded["height"] <= ON_ITS_SIDE[1]
        strips = page.evaluate(
            "board.piles.get('t4').cards.map(({ x, y, height }) => [x, y, height])"
        )
        assert strips == sorted(strips)
        assert len({x for x, _, _ in strips}) == 2
        assert min(height for _, _, height in strips[5:]) >= 17
        assert page.evaluate("board.cardSize.width") == 44
    draw(page, "spider", ON_ITS_SIDE, {"t4": column[:18]})
    assert page.locator(".pile-folded").count() == 0


def test_tiers_of_columns_share_the_height_by_need(page):
    page.set_viewport_size(PHONE["viewport"])
    for long, short in (("t1", "t8"), ("t8", "t1")):
        boxes = draw(page, "mrs-mop", UPRIGHT, {long: RUN + [f"{card[:2]}2" for card in RUN]})
        assert boxes["t1"]["y"] + boxes["t1"]["height"] <= boxes["t8"]["y"]
        assert boxes["t8"]["y"] + boxes["t8"]["height"] <= UPRIGHT[1]
        assert boxes[long]["height"] > 2 * boxes[short]["height"]


def test_a_long_fan_closes_over_the_middle_of_its_run(page):
    draw(page, "fan", UPRIGHT, {"t1": ["4H2", "9D2", *RUN[:9]]})
    widths = page.evaluate("board.piles.get('t1').cards.map((c) => c.width / board.cardSize.width)")
    assert min(widths[:3]) > 0.33 > 0.1 > max(widths[3:-1])


def test_fanning_out_never_changes_the_layout(page):
    for width in range(400, 640, 40):
        stock_is_beside = {
            boxes["s"]["x"] < boxes["t2"]["x"]
            for boxes in (
                draw(page, "florentine", (width, 490), {"t1": RUN[:cards]}, fannedOut=fanned)
                for cards, fanned in ((1, False), (1, True), (12, True))
            )
        }
        assert len(stock_is_beside) == 1, width


def test_a_touch_snaps_to_the_nearest_card_that_can_move(page):
    def pressed(index, dx=0, pointer="touch", movable=(5,)):
        return page.evaluate(
            """([index, dx, pointerType, movable]) => {
                const box = board.elementAt({ pile: "t1", index }).getBoundingClientRect();
                const [clientX, clientY] = [box.right - 3 + dx, box.y + box.height / 2];
                const target = document.elementFromPoint(clientX, clientY);
                const canMove = (spot) => spot.pile === "t1" && movable.includes(spot.index);
                return board.spotNear({ target, pointerType, clientX, clientY }, canMove)?.index;
            }""",
            [index, dx, pointer, list(movable)],
        )

    # Upright, where no column is folded.
    page.set_viewport_size({"width": 600, "height": 700})
    draw(page, "scorpion", ON_ITS_SIDE, {"t1": RUN + RUN[:10]})
    assert [pressed(index) for index in (2, 4, 5, 6, 8)] == [2, 5, 5, 5, 8]
    assert pressed(6, movable=(5, 6)) == pressed(6, pointer="mouse") == 6
    assert (pressed(5, dx=12), pressed(5, dx=28)) == (5, None)
    assert pressed(22, movable=(21,)) == 22


def test_a_hint_points_from_the_card_to_its_place_and_hides_neither(page):
    for size in (UPRIGHT, ON_ITS_SIDE):
        boxes = draw(page, "klondike", size, {"t1": ["5C2"], "t6": ["6D2"]})
        page.evaluate("board.showHint('5C2-t6', [['t1', 't6']], 'It empties a column.')")
        ends = page.locator(".hint path").first.evaluate(
            """path => [0, path.getTotalLength()].map(length => path.getPointAtLength(length))
                .map(({ x, y }) => ({ x, y, width: 1, height: 1 }))"""
        )
        assert overlap(ends[0], boxes["t1"])
        assert overlap(ends[1], boxes["t6"])
        reason = page.get_by_text("It empties a column.").bounding_box()
        assert not any(overlap(reason, boxes[pile]) for pile in ("t1", "t6"))
        assert reason["x"] + reason["width"] <= size[0]
    page.evaluate("board.showHint(null)")
    assert page.locator(".hint, .hinted").count() == 0


def test_two_arrows_and_marked_cards_are_covered_by_no_label(page):
    piles = {"t1": ["5C2"], "t2": ["6H2"], "t3": ["6D2"], "t4": ["5S2"]}
    arrows = [
        {"move": "5C2-t2", "label": "Your move", "isMistake": True},
        {"move": "5C2-t3", "label": "Better"},
    ]
    for size in (UPRIGHT, ON_ITS_SIDE):
        draw(page, "klondike", size, piles)
        page.evaluate("arrows => board.annotate(arrows, ['5S2'])", arrows)
        for kind, cards in (("hinted", "5C2 6D2"), ("mistaken", "5C2 6H2"), ("marked", "5S2")):
            found = page.locator(f".card.{kind}").all()
            assert [card.get_attribute("data-card") for card in found] == cards.split()
        one, other = (page.get_by_text(arrow["label"]).bounding_box() for arrow in arrows)
        shown = [card.bounding_box() for card in page.locator("[data-card$='2']").all()]
        assert not any(overlap(label, card) for label in (one, other) for card in shown)
        assert not overlap(one, other)
    page.evaluate("board.annotate([])")
    assert page.locator(".hint, .hinted, .mistaken, .marked").count() == 0


def test_twins_look_and_sound_alike_and_the_right_one_moves(page):
    draw(page, "spider", ON_ITS_SIDE, {"t1": ["7S1", "7S2"], "t2": ["7S3"], "t3": []}, {"t1": 1})
    found = page.evaluate("""() => {
        const twins = board.cards.filter(({ pile }) => ["t1", "t2"].includes(pile));
        const dimmed = twins.map(({ element }) => element.classList.contains("dimmed"));
        board.show({ ...view, piles: { ...view.piles, t2: [], t3: ["7S3"] } });
        return twins.map(({ element, pile }, index) => [
            pile, dimmed[index], element.getAttribute("aria-label"),
            element.querySelector("use").getAttribute("href").split("#")[1],
        ]);
    }""")
    assert [twin[:2] for twin in found] == [["t1", True], ["t1", False], ["t3", False]]
    assert {tuple(twin[2:]) for twin in found} == {("7 of spades", "compact-7S")}
    assert page.get_by_role("group", name="stock, 50 cards, 5 deals left").count() == 1


def test_a_finished_run_comes_together_and_then_flies_off(page):
    boxes = draw(page, "spider", ON_ITS_SIDE, {"t2": RUN[:10], "t7": RUN[10:]})
    lanes = page.evaluate(
        """(run) => {
            board.show({ ...view, piles: { ...view.piles, t2: [], t7: [], f1: run } });
            const { cards } = board.piles.get("f1");
            return [0, 300, 700, 2000].map((time) => {
                for (const flight of document.getAnimations()) flight.currentTime = time;
                return [cards[0], cards[12]].map((card) => Math.round(card.seenAt.x));
            });
        }""",
        RUN,
    )
    source, target, home = (boxes[pile]["x"] for pile in ("t7", "t2", "f1"))
    assert lanes == [[target, source], [target, target], [home, target], [home, home]]


def test_large_print_is_chosen_or_comes_with_tiny_cards_and_shows_every_index(page):
    def deck_and_strip(game, size, **look):
        draw(page, game, size, {"t1": RUN}, **look)
        return page.evaluate("""() => {
            const [card] = board.piles.get("t1").cards;
            const deck = card.element.querySelector("use").getAttribute("href").split("#")[1];
            return [deck, (card.height + 1) / board.cardSize.height > 44 / 140];
        }""")

    assert deck_and_strip("klondike", ON_ITS_SIDE) == ["compact-KS", False]
    assert deck_and_strip("klondike", ON_ITS_SIDE, largePrint=True) == ["large-KS", True]
    page.set_viewport_size(PHONE["viewport"])
    assert deck_and_strip("spider", UPRIGHT) == ["large-KS", True]


def test_large_print_shows_the_suit_of_cards_that_are_covered_from_the_side(page):
    page.set_viewport_size(PHONE["viewport"])
    draw(
        page, "klondike", UPRIGHT, {"w": ["TH", "QS", "9D"]}, options={"draw": "3"}, largePrint=True
    )
    pictures = page.locator("[data-pile=w] use").evaluate_all(
        "uses => uses.map(use => use.getAttribute('href').split('#')[1])"
    )
    assert pictures == ["narrow-TH", "narrow-QS", "large-9D"]
