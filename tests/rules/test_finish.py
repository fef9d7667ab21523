import random

import pytest

from app.rules.finish import can_finish, finishing_line
from app.rules.history import Status
from tests.rules.endgames import endgame
from tests.rules.tables import play, refusal, table, variant, view

NEARLY = (11, 11, 11, 11)
FALLING = {"t1": "KC KD QC", "t2": "KH QH QS", "t3": "KS"}


def test_freecell_finishes_with_every_column_in_falling_rank():
    game = table("freecell", home=NEARLY, c1="QD", **FALLING)
    assert view(game)["can_finish"]
    log = play(game, "finish")
    assert (game.status, game.version, game.moves) == (Status.WON, 1, 8)
    assert "finish" not in log


def test_freecell_does_not_finish_while_a_card_must_be_parked():
    game = table("freecell", home=(11, 13, 13, 13), t1="QC KC")
    assert not view(game)["can_finish"]
    assert refusal(game, "finish") == "This game cannot be finished automatically yet."


@pytest.mark.parametrize(("column", "finishes"), [("KC QH", True), ("QH KC", False)])
def test_a_higher_card_on_top_is_no_obstacle_unless_two_suits_block_each_other(column, finishes):
    game = table("freecell", home=(11, 13, 11, 13), t1="QC KH", t2=column)
    assert view(game)["can_finish"] is finishes


@pytest.mark.parametrize(("draw", "finishes"), [(1, True), (3, False)])
def test_klondike_with_open_columns_and_a_stock_that_blocks_threes(draw, finishes):
    game = table(f"klondike draw={draw}", home=(10, 13, 13, 13), redeals=1, s="#QC #JC #KC")
    assert view(game)["can_finish"] is finishes


def test_an_unseen_stock_is_no_obstacle_only_when_every_card_can_be_drawn():
    piles = {"home": (10, 13, 13, 13), "s": "#KC #QC #JC"}
    assert view(table("klondike", **piles))["can_finish"]
    assert not view(table("klondike passes=1", **piles))["can_finish"]


def test_a_finish_builds_from_the_waste_to_save_a_redeal():
    game = table("klondike", home=(11, 13, 13, 13), s="#QC #KC")
    play(game, "finish")
    assert (game.status, game.position.redeals, game.score) == (Status.WON, 0, 25)


@pytest.mark.parametrize(
    "name",
    [
        "klondike",
        "klondike draw=3",
        "klondike passes=3",
        "freecell",
        "cruel",
        "stonewall",
        "florentine passes=2",
        "canfield",
        "canfield draw=1",
        "canfield draw=1 reserve=free",
        "yukon",
        "easthaven",
        "eight-off",
        "beleaguered-castle",
        "double-klondike",
        "forty-and-eight",
        "bakers-dozen",
    ],
)
def test_an_offered_finish_always_wins(name):
    game, chance, offered = variant(name), random.Random(name), 0
    for _ in range(250):
        position = endgame(name, chance, chance.randrange(4, 9))
        position = position._replace(redeals=chance.randrange(2))
        if can_finish(game, position):
            offered += 1
            for move in finishing_line(game, position):
                position = game.play(position, move)
            assert game.is_won(position)
    assert offered >= 5
