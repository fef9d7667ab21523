"""Spider's family: runs that leave by themselves, dealing to the columns, and twins."""

import pytest

from app.rules.cards import RANKS
from app.rules.history import Status
from app.rules.layout import Mark
from app.rules.record import read_record, write_record
from tests.rules.tables import dealt, legal, play, refusal, shown, table, view


def suit(name, copy="", high="K", low="A"):
    ranks = RANKS[RANKS.index(low) : RANKS.index(high) + 1]
    return " ".join(f"{rank}{name}{copy}" for rank in reversed(ranks))


def test_any_suit_is_built_on_and_only_one_suit_moves_together():
    game = table("spider suits=2", t1="9S1 8H1 7H1", t2="TS1", t3="9S2")
    assert {"8H1-t3", "8H1-t4", "7H1-t4"} <= legal(game)
    assert refusal(game, "9S1-t2").startswith("The cards on the 9 of spades do not form a run")
    assert view(game)["dimmed"] == {"t1": 1}


def test_a_finished_run_leaves_with_the_move_and_comes_back_with_its_undo():
    game = table("spider", t1=f"#5S3 {suit('S', 1, low='2')}", t2="9S2 AS4", f1=suit("S", 2))
    assert view(game)["effects"]["AS4-t1"]["shifts"][1] == ("t1", "f2", 13, False)
    play(game, "AS4-t1")
    assert (shown(game, "t1"), shown(game, "f2")[:3], game.score) == ("5S3", "KS1", 699)
    play(game, "undo")
    assert (shown(game, "f2"), game.score) == ("", 600)


def test_a_deal_can_finish_two_runs_and_its_effect_does_not_say_so():
    runs = {"t1": suit("S", low="2"), "t2": "5D", "t3": suit("H", low="2")}
    game = table("spiderette deal=any", s="#AH #9C #AS", **runs)
    assert [shift.target for shift in view(game)["effects"]["draw"]["shifts"]] == ["t1", "t2", "t3"]
    play(game, "draw")
    assert (shown(game, "f1"), shown(game, "f2")) == (suit("S"), suit("H"))


def test_a_run_with_a_hidden_king_stays():
    game = table("spiderette", t1=f"#{suit('S', low='2')}", t2="AS")
    play(game, "AS-t1")
    assert shown(game, "f1") == ""


def test_no_card_is_put_on_a_foundation():
    assert refusal(table("spider", t1="AS1"), "AS1-f").startswith("Only a whole suit, from King")


@pytest.mark.parametrize(
    ("name", "column", "deals"),
    [
        ("spiderette", "2C 3C 4C 5C 6C 7C 8C", False),
        ("spiderette", "2C 3C 4C 5C 6C 7C", True),
        ("spiderette deal=any", "2C 3C 4C 5C 6C 7C 8C", True),
    ],
)
def test_an_empty_column_holds_up_the_deal_unless_it_cannot_be_filled(name, column, deals):
    assert ("draw" in legal(table(name, t1=column, s="#KH"))) is deals


@pytest.mark.parametrize(("name", "deals"), [("spider", "5"), ("spiderette", "4")])
def test_the_stock_shows_its_deals(name, deals):
    assert view(dealt(name))["marks"]["s"] == Mark(deals, "deals")


def test_one_tap_prefers_the_same_suit():
    effects = view(table("spider suits=2", t1="7H1", t2="8S1", t3="8H2"))["effects"]
    assert effects["7H1-t3"].get("obvious")


def test_the_score_never_shows_below_nought_and_progress_counts_links():
    game = table("simple-simon", points=-600, t1="9S 8S 7H 6H", f1=suit("C"))
    assert (game.score, game.game.progress(game.position)) == (0, 15 / 52)


def test_finish_is_offered_once_joining_runs_is_all_that_is_left():
    done = {"f1": suit("C"), "f2": suit("D")}
    spades, hearts = suit("S", low="7"), suit("H", low="4")
    game = table("simple-simon", t1=f"{spades} 3H 2H AH", t2=hearts, t3=suit("S", high="6"), **done)
    assert view(game)["can_finish"]
    assert play(game, "finish") == "3H-t2 6S-t1*"
    assert (game.status, game.score) == (Status.WON, 898)


def test_finish_is_not_offered_while_a_run_must_be_parked():
    done = {"f1": suit("C"), "f2": suit("D"), "f3": suit("H")}
    game = table("simple-simon", t1=f"{suit('S', high='6')} {suit('S', low='7')}", **done)
    assert not view(game)["can_finish"]


class TestTwins:
    def test_the_log_spells_out_a_copy_that_was_left_out(self):
        assert play(table("spider", t1="7S1 2S1", t2="7S2", t3="8S1"), "7s-t3") == "7S2-t3"

    def test_a_refusal_names_the_twins_that_could_be_meant(self):
        game = table("spider", t1="7S1", t2="7S2", t3="8S1", t4="7S5")
        assert refusal(game, "7S-t3").endswith("Write 7S1-t3, 7S2-t3 or 7S5-t3.")

    def test_where_no_twin_can_move_the_reason_is_that_of_the_one_on_top(self):
        game = table("spider", t1="7S1 2S1", t2="7S2", t3="9S1")
        assert refusal(game, "7S-t3") == "The 7 of spades needs an 8."

    def test_a_game_without_twins_takes_no_copy(self):
        assert refusal(table("klondike", t1="AH"), "AH1-f").endswith("Write it AH.")

    def test_a_record_without_copies_is_written_with_them(self):
        game = dealt("spider suits=4")
        move = min(legal(game))
        record = read_record(f"Game: spider\nOptions: suits=4\nSeed: 1\n{move[:2]}{move[3:]}")
        assert write_record(game.game, "1", record.log).split()[-1] == move

    def test_a_card_goes_to_the_first_foundation_that_takes_it(self):
        game = table("forty-thieves", t1="2H2 AH1 AH2", t2="2H1")
        play(game, "AH2-f AH1-f 2H2-f")
        assert (shown(game, "f5"), shown(game, "f6")) == ("AH2 2H2", "AH1")
        assert view(game)["effects"]["2H1-f"]["shifts"][0].target == "f6"
