import random

import pytest

from app.rules.autoplay import Autoplay, run_autoplay
from tests.rules.endgames import can_reach, endgame
from tests.rules.tables import dealt, play, table, variant


def sent_up(history, setting=Autoplay.SAFE):
    return " ".join(move.card for move in history.request(None, setting).automatic)


@pytest.mark.parametrize(
    ("name", "layout", "cards"),
    [
        ("freecell", {"t1": "3H 2H AH"}, "AH 2H"),
        ("freecell", {"home": (3, 2, 4, 3), "t1": "5H"}, "5H"),
        ("freecell", {"home": (2, 2, 4, 3), "t1": "5H"}, ""),
        ("freecell", {"home": (3, 1, 4, 3), "t1": "5H"}, ""),
        ("klondike", {"w": "AH", "t1": "AS"}, "AH AS"),
        ("klondike draw=3", {"w": "AH", "t1": "AS"}, "AS"),
        ("canfield reserve=free", {"w": "AH", "r1": "AS"}, "AS"),
        ("canfield reserve=first", {"t1": "AH", "r1": "9S"}, ""),
        ("cruel", {"home": (1, 1, 1, 1), "t1": "2H"}, ""),
        ("florentine", {"base": 12, "t1": "AH KH QH"}, "QH KH"),
        ("dozen", {"f1": "TS JS QS KS", "f5": "2S", "t1": "AS", "t2": "3S"}, "AS"),
        ("aces-up", {"t1": "AH", "t2": "5H"}, ""),
        ("pyramid", {"t1": "KH"}, ""),
        # In suit, the one card that could lie on it is up already.
        ("bakers-game", {"t1": "4H 3H 2H AH"}, "AH 2H 3H 4H"),
        ("russian", {"t1": "3H 2H AH"}, "AH 2H 3H"),
        ("beleaguered-castle", {"home": (1, 1, 1, 1), "t1": "4H 3H 2H"}, "2H 3H"),
        # A black Ace may need the 2, to move with the cards that bury it.
        ("yukon", {"t1": "2H AH"}, "AH"),
        ("easthaven", {"home": (1, 0, 1, 1), "t1": "3H 2H"}, "2H"),
        # The other 2 might need that Ace first.
        ("forty-thieves", {"t1": "2H1 AH1"}, "AH1"),
        ("forty-thieves", {"t1": "2H1 AH1 AH2"}, "AH2 AH1 2H1"),
        ("spider", {"t1": "AS1"}, ""),
        ("double-klondike draw=3", {"w": "AH1", "t1": "AS1"}, "AS1"),
        ("gypsy", {"t1": "2H1 AH1 AH2"}, "AH2 AH1"),
        ("penguin", {"base": 13, "t1": "2H AH KH"}, "KH AH 2H"),
        ("bakers-dozen", {"t1": "3H 2H AH"}, "AH 2H"),
        ("fan", {"t1": "3H 2H AH"}, "AH 2H 3H"),
    ],
)
def test_safe_sends_up_only_what_nothing_needs(name, layout, cards):
    assert sent_up(table(name, **layout)) == cards


@pytest.mark.parametrize(
    ("name", "cards"),
    [("klondike", "AH"), ("freecell", "AH"), ("stonewall", "AH"), ("florentine", "")],
)
def test_aces_sends_up_aces_in_three_games(name, cards):
    assert sent_up(table(name, t1="2H AH"), Autoplay.ACES) == cards


def test_aces_takes_one_from_a_waste_drawn_in_threes():
    assert sent_up(table("klondike draw=3", w="AH"), Autoplay.ACES) == "AH"


@pytest.mark.parametrize(
    ("name", "layout", "cards"),
    [
        ("freecell", {"t1": "3H 2H AH"}, "AH 2H"),
        ("freecell", {"home": (1, 0, 2, 1), "t1": "3H"}, ""),
        ("freecell", {"home": (2, 0, 2, 1), "t1": "3H"}, ""),
        # The other suit of its own colour does not matter.
        ("freecell", {"home": (4, 0, 4, 4), "t1": "6H 5H"}, "5H"),
        ("bakers-game", {"t1": "3H 2H AH"}, "AH 2H"),
        ("klondike", {"home": (1, 0, 1, 1), "t1": "3H 2H"}, "2H"),
        ("klondike draw=3", {"w": "AH", "t1": "AS"}, "AS"),
    ],
)
def test_classic_waits_for_the_other_colour(name, layout, cards):
    assert sent_up(table(name, **layout), Autoplay.CLASSIC) == cards


def test_off_sends_up_nothing():
    assert sent_up(table("klondike", t1="AH"), Autoplay.OFF) == ""


def test_autoplay_does_not_choose_canfields_base():
    assert sent_up(dealt("canfield start=choose reserve=free")) == ""


@pytest.mark.parametrize("setting", [Autoplay.SAFE, Autoplay.ACES])
def test_a_card_taken_down_is_left_alone(setting):
    game = table("klondike", f3="AH", t1="#9D 2C", s="#9C")
    assert play(game, "AH-t1 draw", setting) == "AH-t1 draw"


def cramped(game):
    """With just two columns to build on. Given more room, an endgame forgives any mistake."""
    small = type(game)(game.options)
    kept = ("t1", "t2", *game.foundations)
    small.targets = {name: game.targets[name] for name in kept}
    small.interchangeable = ()
    return small


@pytest.mark.parametrize(
    "name",
    [
        "klondike passes=1",
        "klondike draw=3",
        "freecell",
        "stonewall",
        "florentine",
        "canfield reserve=free",
        "canfield draw=1 reserve=free",
        "yukon",
        "russian",
        "easthaven",
        "bakers-game",
        "beleaguered-castle",
        "double-klondike",
        "josephine",
        "bakers-dozen",
        "fan",
    ],
)
def test_safe_never_loses_a_winnable_endgame(name):
    game, chance, judged = cramped(variant(name)), random.Random(name), 0
    while judged < 120:
        before = endgame(name, chance, chance.randrange(8, 13))
        after, moves = run_autoplay(game, before, Autoplay.SAFE)
        if moves and can_reach(game, before, game.is_won, limit=60):
            judged += 1
            assert can_reach(game, after, game.is_won, limit=5000), before
