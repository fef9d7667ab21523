import pytest

from app.rules.layout import Mark
from app.rules.view import view_of
from tests.rules.tables import dealt, play, table, view


def obvious(history):
    return {move for move, effect in view(history)["effects"].items() if effect.get("obvious")}


@pytest.mark.parametrize(
    ("name", "piles", "moves"),
    [
        ("klondike", {"t1": "2H", "t2": "3C", "f3": "AH"}, {"2H-f"}),
        ("klondike", {"w": "7H", "t2": "8C", "t5": "8S"}, {"7H-t2"}),
        ("klondike", {"t1": "KH"}, set()),
        ("klondike", {"t1": "2C", "f3": "AH"}, set()),
        ("freecell", {"t1": "2C 7H"}, {"7H-t2"}),
        ("aces-up", {"t1": "2C AH", "t2": "KH", "t3": "3D", "t4": "4S"}, {"KH-x"}),
        ("poker", {"s": "7H", "t1": "7C"}, set()),
        ("calculation", {"s": "6H", "f2": "2C 4C", "f3": "3C", "f4": "4D", "t1": "8S"}, {"8S-f4"}),
        ("gaps", {"t1": "2H", "t5": "3H", "t9": "2C"}, {"3H-t2", "2C-t14"}),
    ],
)
def test_what_one_tap_does(name, piles, moves):
    assert obvious(table(name, **piles)) == moves


def test_what_a_redeal_cost_is_seen_to_be_paid_off():
    game = table("klondike", points=15, w="9C", t1="AH")
    owed = []
    for move in ("redeal", "AH-f"):
        play(game, move)
        owed.append((game.score, view(game)["owed"]))
    assert owed == [(0, 85), (0, 75)]


@pytest.mark.parametrize(("name", "left"), [("klondike", None), ("pyramid", 1), ("spider", None)])
def test_passes_are_counted_where_they_are_limited(name, left):
    assert view(table(name, redeals=1))["passes_left"] == left


@pytest.mark.parametrize("name", ["canfield", "florentine"])
def test_empty_foundations_show_the_base_rank(name):
    assert view(table(name, base=10))["marks"]["f3"] == Mark("10♥")


def test_penguins_columns_show_the_rank_that_fills_them():
    marks = view(table("penguin", base=1))["marks"]
    assert (marks["t7"], marks["f3"]) == (Mark("K"), Mark("A♥"))


def test_calculation_shows_what_each_foundation_needs():
    marks = view(table("calculation", f1="AC", f2="2C 4D 6H 8S", f4="4C 8D QH"))["marks"]
    assert [marks[name] for name in ("f1", "f2", "f4")] == [
        Mark(rank, "needs") for rank in ("2", "10", "3")
    ]


def test_gaps_marks_cards_in_order_and_every_empty_place():
    marks = view(table("gaps", t1="2H", t2="3H", t3="9C", t5="KD", t7="4H"))["marks"]
    assert [marks.get(f"t{number}") for number in (2, 3, 4, 6, 9, 14)] == [
        Mark(state="ordered"),
        None,
        Mark("10♣", "needs"),
        Mark(state="dead"),
        Mark(state="dead"),
        Mark("2", "needs"),
    ]


def test_no_base_is_shown_before_it_is_chosen():
    assert view(dealt("canfield start=choose"))["marks"]["f3"] == Mark("♥")


def test_the_clock_shows_its_targets_and_closes_finished_hours():
    marks = view(table("dozen", f7="4C 5C 6C 7C", f12="9D"))["marks"]
    assert (marks["f7"], marks["f12"]) == (Mark("to 7♣", "closed"), Mark("to Q♦", "caption"))


@pytest.mark.parametrize(
    ("name", "redeals", "mark"),
    [
        ("klondike", 9, Mark("", "redeal")),
        ("klondike passes=3", 0, Mark("2 left", "redeal")),
        ("klondike passes=3", 2, Mark("", "spent")),
        ("golf", 0, Mark("", "spent")),
    ],
)
def test_an_empty_stock_shows_whether_a_pass_is_left(name, redeals, mark):
    assert view(table(name, redeals=redeals, t1="9C", w="2C"))["marks"]["s"] == mark


def test_a_full_poker_row_shows_its_hand():
    marks = view(table("poker", t1="9C 9D 9H 2S 2C", t2="3C 3D", s="4C"))["marks"]
    assert (marks["t1"].text, "t2" in marks) == ("Full house · 25", False)


def test_florentines_first_foundation_is_drawn_top_left():
    assert view(dealt("florentine", "1"))["slots"] == {"f3": "f1", "f1": "f3"}


def test_a_game_given_up_offers_nothing():
    game = table("freecell", home=(13, 13, 13, 12), t1="KS")
    given_up = view_of(game.game, game.position, playing=False)
    assert (given_up["legal"], given_up["can_finish"], given_up["stuck"]) == ([], False, False)
