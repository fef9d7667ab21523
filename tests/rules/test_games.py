"""Each game's own rules and options."""

import pytest

from app.rules.games.poker import hand_name
from app.rules.history import Status
from tests.rules.tables import dealt, legal, pile, play, refusal, shown, table, variant


@pytest.mark.parametrize(
    ("name", "piles", "move", "words"),
    [
        ("klondike", {"t1": "7H", "t2": "8D"}, "7H-t2", "The 7 of hearts needs a black 8."),
        ("klondike", {"t1": "8C", "t2": "8D"}, "8C-t2", "The 8 of clubs needs a red 9."),
        ("klondike", {"t1": "QH"}, "QH-t2", "Only a King can go in an empty column."),
        ("klondike", {"t1": "KH", "t2": "AS"}, "KH-t2", "Nothing goes on an Ace."),
        ("klondike", {"t1": "2H"}, "2H-f", "That foundation starts with the Ace of hearts."),
        ("klondike", {"t1": "3H", "f3": "AH"}, "3H-f", "The 2 of hearts must go up before the 3"),
        ("klondike", {"t1": "2H AS", "f3": "AH"}, "2H-f", "Only one card at a time"),
        ("klondike", {"w": "AH 5C"}, "AH-f", "The Ace of hearts is covered."),
        ("klondike", {"t1": "7H"}, "7H-t1", "The 7 of hearts is there already."),
        ("klondike", {"t1": "7H"}, "7H-w", "No card can be put on that pile in Klondike."),
        ("klondike", {"t1": "7H"}, "7H-t8", "Klondike has no pile t8. Its cards go to f, t1,"),
        ("klondike", {"t1": "7H", "t2": "6S"}, "7H+6S", "Cards do not leave in pairs"),
        ("klondike", {"s": "#7H", "w": "2C"}, "redeal", "Draw the rest of the stock"),
        ("klondike", {"t1": "7H"}, "redeal", "There is no waste to turn over."),
        ("klondike", {"w": "7H"}, "draw", "The stock is empty."),
        ("freecell", {"t1": "7H", "c1": "2C"}, "7H-c1", "That cell is taken."),
        ("freecell", {"t1": "7H 2C"}, "7H-t2", "The cards on the 7 of hearts do not form a run"),
        ("freecell", {"t1": "2S", "f3": "AH"}, "AH-t1", "The Ace of hearts has been played"),
        ("freecell", {"t1": "7H"}, "draw", "This game has no stock"),
        ("golf", {"t1": "7H", "w": "9C"}, "7H-w", "The 9 of clubs takes an 8 or a 10."),
        ("golf", {"t1": "7H", "w": "8C"}, "7H-t2", "No card can be put on that pile in Golf."),
        ("golf", {"t1": "7H", "w": "8C"}, "redeal", "This game has no redeal."),
        ("cruel", {"t1": "7H"}, "7H-t2", "An empty pile stays empty"),
        ("cruel", {"t1": "7H", "t2": "8D"}, "7H-t2", "The 7 of hearts needs the 8 of hearts."),
        ("cruel", {"t1": "7H 2C"}, "redeal", "A redeal would change nothing now."),
        ("pyramid", {"t1": "7H"}, "7H-x", "The 7 of hearts leaves only with a 6."),
        ("pyramid", {"t1": "7H", "w": "5C"}, "7H+5C", "A pair must add up to 13, and these make"),
        ("pyramid", {"t1": "7H", "t2": "6C"}, "7H+6C", "The 7 of hearts is not free"),
        ("stonewall", {"t1": "7H"}, "7H-r1", "No card can be put on that pile in Stonewall."),
        ("aces-up", {"t1": "AH", "t2": "KH"}, "AH-x", "Aces are high, and never leave."),
        ("aces-up", {"t1": "5H", "t2": "6S"}, "5H-t2", "A card can only move to an empty column."),
        ("florentine", {"r1": "8C", "w": "7H"}, "7H-r1", "The centre is never built on."),
        ("florentine", {"t1": "7H"}, "7H-r1", "The centre is filled only from the waste."),
        ("klondike", {"t1": "AH"}, "AH-f3", "Write AH-f: a card finds its own foundation."),
        ("poker", {"s": "7H"}, "draw", "There is nothing to draw"),
        ("scorpion", {"t1": "8H 7H 9H"}, "8H-t1", "The 8 of hearts cannot go on its own column."),
    ],
)
def test_a_refusal_says_why(name, piles, move, words):
    assert refusal(table(name, **piles), move).startswith(words)


class TestKlondike:
    def test_part_of_a_run_moves_and_a_lone_king_may_wander(self):
        game = table("klondike", t1="#2C 9S 8H 7C", t2="9C", t3="KH")
        assert legal(game) == {"8H-t2", "KH-t4", "KH-t5", "KH-t6", "KH-t7"}

    def test_standard_points(self):
        game = table("klondike", t1="#2H AS", t2="3C", w="2D")
        scores = []
        for move in ("AS-f", "2D-t2", "AS-t1", "AS-f"):
            play(game, move)
            scores.append(game.score)
        assert scores == [15, 20, 5, 15]

    @pytest.mark.parametrize(
        ("draw", "scores"), [(1, [400, 300, 200]), (3, [500] * 3 + [480, 460])]
    )
    def test_redeals_cost_points(self, draw, scores):
        game = table(f"klondike draw={draw}", points=500, w="9C")
        for score in scores:
            play(game, "redeal draw")
            assert game.score == score

    def test_a_debt_shows_as_zero_and_must_still_be_paid_off(self):
        game = table("klondike", points=85, w="9C", t1="AS", t2="AH")
        play(game, "redeal AS-f")
        assert game.score == 0
        play(game, "AH-f")
        assert game.score == 5

    def test_vegas_pays_for_cards_up_alone(self):
        game = table("klondike scoring=vegas", t1="#2H AS", w="9C")
        assert game.score == -52
        play(game, "AS-f redeal")
        assert game.score == -47
        play(game, "AS-t1")
        assert game.score == -52

    @pytest.mark.parametrize("passes", [1, 3])
    def test_passes_count_the_first_trip(self, passes):
        game = table(f"klondike passes={passes}", s="#9C")
        play(game, "draw" + " redeal draw" * (passes - 1))
        assert legal(game) == set()

    @pytest.mark.parametrize(("stock", "waste"), [("#2C", "9H 2C"), ("#2C #5D", "9H 5D 2C")])
    def test_drawing_three_from_a_short_stock_and_undoing_it(self, stock, waste):
        game = table("klondike draw=3", s=stock, w="9H")
        play(game, "draw")
        assert (shown(game, "w"), shown(game, "s")) == (waste, "")
        play(game, "undo")
        assert (shown(game, "w"), game.position.piles["s"]) == ("9H", pile(stock))

    def test_a_redeal_keeps_the_order_and_hides_the_cards(self):
        game = dealt("klondike draw=3")
        before = game.position.piles
        play(game, "draw " * 8 + "redeal")
        assert game.position.piles == before


class TestFreeCell:
    RUN = "KC QH JC TH 9C 8H 7C 6H 5C"

    @pytest.mark.parametrize(
        ("cells", "columns", "longest"), [(0, 1, 1), (1, 1, 2), (4, 1, 5), (0, 3, 4), (3, 2, 8)]
    )
    def test_a_run_needs_room_and_its_destination_does_not_count(self, cells, columns, longest):
        blockers = iter(["2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "TS", "JS"])
        full = [f"c{n}" for n in range(cells + 1, 5)] + [f"t{n}" for n in range(columns + 2, 9)]
        game = table("freecell", t1=self.RUN, **dict(zip(full, blockers, strict=False)))
        run = self.RUN.split()
        assert f"{run[-longest]}-t2" in legal(game)
        assert refusal(game, f"{run[-longest - 1]}-t2") == (
            f"That run has {longest + 1} cards, and there is only room to move {longest}."
        )

    def test_a_card_moves_from_cell_to_cell(self):
        assert "7H-c2" in legal(table("freecell", c1="7H"))


@pytest.mark.parametrize(
    ("name", "on_king", "on_ace"),
    [
        ("golf wrap=no", "", "2"),
        ("golf wrap=queens", "Q", "2"),
        ("golf wrap=yes", "AQ", "2K"),
        ("tripeaks wrap=no", "Q", "2"),
        ("tripeaks wrap=yes", "AQ", "2K"),
    ],
)
def test_wrapping_between_king_and_ace(name, on_king, on_ace):
    for top, ranks in (("KS", on_king), ("AS", on_ace)):
        game = table(name, t1="AH", t2="2H", t3="QH", w=top)
        with_king = table(name, t1="KH", w=top)
        assert legal(game) | legal(with_king) == {f"{rank}H-w" for rank in ranks}


def test_golf_adds_the_stock_to_a_win():
    game = table("golf", t1="7H", w="8C", s="#2C #3C")
    assert game.score == 34
    play(game, "7H-w")
    assert (game.status, game.score) == (Status.WON, 37)


def test_cruel_redeals_the_same_after_undo_with_gaps_and_a_short_last_pile():
    game = table("cruel", t1="2C 3C 4C", t3="5D 6D 7D 8D 9D", t7="TH JH")
    for moves in ("redeal", "undo redo", "undo redeal"):
        play(game, moves)
        piles = [shown(game, f"t{n}") for n in range(1, 13)]
        assert piles == ["9D 2C 3C 4C", "5D 6D 7D 8D", "TH JH"] + [""] * 9


class TestPyramid:
    def test_stock_waste_and_free_cards_pair_and_a_king_leaves_alone(self):
        game = table("pyramid", t1="6D", t2="KC", t3="7D", s="#2C 6S", w="7C 7H")
        assert legal(game) == {"KC-x", "7D+6S", "7H+6S", "draw"}
        play(game, "6S+7H")
        assert (shown(game, "x"), shown(game, "s"), game.score) == ("7H 6S", "2C", 2)

    @pytest.mark.parametrize(
        ("passes", "redeals", "score"), [(3, 0, 72), (3, 1, 62), (3, 2, 52), (1, 0, 52)]
    )
    def test_a_win_pays_for_unused_redeals(self, passes, redeals, score):
        game = table(f"pyramid goal=pyramid passes={passes}", redeals=redeals, t1="KC", w="2C")
        play(game, "KC-x")
        assert (game.status, game.score) == (Status.WON, score)

    def test_the_classic_game_needs_every_card_out(self):
        game = table("pyramid", t1="KC", w="2C 3C")
        play(game, "KC-x redeal")
        assert (game.status, shown(game, "s")) == (Status.PLAYING, "## 2C")

    def test_presets(self):
        assert {
            preset.name: tuple((variant("pyramid").options | preset.options).values())
            for preset in variant("pyramid").presets
        } == {"Classic": ("all", "3"), "One pass": ("pyramid", "1"), "Relaxed": ("pyramid", "3")}


def test_stonewall_plays_any_reserve_card_and_joins_runs_as_cards_turn():
    game = table("stonewall", t1="#2C 9S #8H AC", t2="TD", r9="9C", r16="AH")
    assert {"9C-t2", "9C-t3", "AH-f"} <= legal(game)
    assert "9S-t2" not in legal(game)
    play(game, "AC-f 9S-t2")
    assert (shown(game, "t1"), shown(game, "t2")) == ("2C", "TD 9S 8H")


class TestDozen:
    def test_a_foundation_turns_the_corner_and_closes_at_its_hour(self):
        game = table("dozen", f1="TS JS QS KS", f5="2S", t1="AS")
        play(game, "AS-f")
        assert shown(game, "f1") == "TS JS QS KS AS"
        assert game.game.foundations["f1"].wants(game.position, "f1") == set()

    @pytest.mark.parametrize(("build", "hosts"), [("any", {"t2", "t3"}), ("alternate", {"t3"})])
    def test_building_is_one_card_at_a_time(self, build, hosts):
        game = table(
            f"dozen build={build}", t1="8S 7D", t2="8H", t3="8C", t4="9H", t5="AC", t6="KH"
        )
        assert {move[3:] for move in legal(game) if move[:2] == "7D"} == hosts | {"t7", "t8"}
        assert not {"8S-t4", "KH-t5"} & legal(game)


def test_aces_up_discards_under_higher_cards_and_deals_at_any_time():
    game = table("aces-up", t1="AH", t2="KH", t3="2C 5S", s="#3C #4C #5C #6C")
    assert legal(game) == {"KH-x", "AH-t4", "KH-t4", "5S-t4", "draw"}
    play(game, "draw")
    assert [shown(game, f"t{n}") for n in (1, 4)] == ["AH 6C", "3C"]


class TestFlorentine:
    def test_building_turns_the_corner_but_not_on_the_base_rank(self):
        game = table("florentine", base=7, f1="7C", t1="AH", t2="KH", t3="7S", t4="6S", w="9D")
        assert legal(game) == {"KH-t1", "7S-f", "9D-r1"}
        assert refusal(game, "6S-t3") == "Nothing goes on a 7."

    @pytest.mark.parametrize("passes", [1, 2])
    def test_passes(self, passes):
        game = dealt(f"florentine passes={passes}")
        play(game, "draw " * 46 + ("redeal " + "draw " * 46) * (passes - 1))
        assert not {"draw", "redeal"} & legal(game)


class TestPoker:
    @pytest.mark.parametrize(
        ("cards", "name", "american", "english"),
        [
            ("TH JH QH KH AH", "Royal flush", 100, 30),
            ("AH 2H 3H 4H 5H", "Straight flush", 75, 30),
            ("9C 9D 9H 9S 2C", "Four of a kind", 50, 16),
            ("9C 9D 9H 2S 2C", "Full house", 25, 10),
            ("QH KH AH 2H 3H", "Flush", 20, 5),
            ("AC KH QH JH TH", "Straight", 15, 12),
            ("5C 4H 3H 2H AH", "Straight", 15, 12),
            ("9C 9D 9H 3S 2C", "Three of a kind", 10, 6),
            ("9C 9D 3H 3S 2C", "Two pairs", 5, 3),
            ("9C 9D 4H 3S 2C", "Pair", 2, 1),
            ("QC KH AH 2H 3H", "Nothing", 0, 0),
        ],
    )
    def test_hands(self, cards, name, american, english):
        assert hand_name(pile(cards).cards) == name
        assert table("poker", t1=cards).score == american
        assert table("poker scoring=english", t1=cards).score == english

    @pytest.mark.parametrize(
        ("scoring", "other_row", "status"),
        [
            ("american", "", Status.WON),
            ("english", "", Status.LOST),
            ("english", "2C 4C 6C 8C 9C", Status.WON),
        ],
    )
    def test_the_last_card_ends_the_game_at_the_pass_mark(self, scoring, other_row, status):
        game = table(f"poker scoring={scoring}", t1="TH JH QH KH", t2=other_row, s="AH")
        play(game, "AH-t1")
        assert game.status is status

    def test_a_placed_card_stays_and_a_full_row_takes_no_more(self):
        game = table("poker", t1="2C 2D 2H 2S", s="#4C 3C")
        assert game.score == 0
        play(game, "3C-t1")
        assert not game.can_undo
        assert refusal(game, "undo") == "A placed card stays: Poker has no undo."
        assert refusal(game, "4C-t1") == "That row has its five cards."


class TestCanfield:
    def test_an_emptied_column_fills_from_the_reserve(self):
        game = table("canfield", base=5, t1="KS QH", t2="AH", r1="#2C #3C 9D")
        play(game, "KS-t2")
        assert [shown(game, name) for name in ("t1", "t2", "r1")] == ["9D", "AH KS QH", "## 3C"]

    def test_without_a_reserve_a_space_takes_any_card(self):
        assert "9D-t2" in legal(table("canfield", t1="2C", w="9D"))

    @pytest.mark.parametrize(("hand", "turn"), [({"s": "#2D"}, "draw"), ({"w": "2D"}, "redeal")])
    def test_the_duty_to_play_the_reserve(self, hand, turn):
        piles = {"t1": "8S", "t2": "8C", "t3": "QS", "t4": "QC", "r1": "7H", **hand}
        words = refusal(table("canfield", **piles), turn)
        assert words == "Play the 7 of hearts from the reserve first."
        assert turn in legal(table("canfield reserve=free", **piles))

    def test_choosing_the_base_comes_first(self):
        game = dealt("canfield start=choose")
        assert legal(game) == {"QC-f", "KH-f", "3H-f", "2S-f"}
        for move in ("draw", "AD-f", "2S-t3", "2S-t1"):
            assert refusal(game, move).startswith("First send one of the four tableau cards")
        play(game, "3H-f")
        assert (game.position.base, shown(game, "t3")) == (3, "AD")


class TestScorpion:
    def test_a_card_moves_with_whatever_lies_on_it(self):
        game = table("scorpion", t1="#KC 7H 2S KD", t2="8H", t3="8D", t4="AD", t5="3C", t6="9S")
        assert legal(game) == {"7H-t2", "KD-t7"}
        play(game, "7H-t2")
        assert (shown(game, "t1"), shown(game, "t2"), game.score) == ("KC", "8H 7H 2S KD", 2)

    def test_the_stock_deals_to_the_first_three_columns(self):
        game = table("scorpion", t1="9C", s="#2C #3C #4C")
        play(game, "draw")
        assert [shown(game, f"t{n}") for n in (1, 2, 3, 4)] == ["9C 4C", "3C", "2C", ""]

    def test_face_down_cards_score_nothing(self):
        assert table("scorpion", t1="#KC QC JC").score == 1


class TestTriPeaks:
    def test_a_card_turns_when_both_covers_are_gone(self):
        game = table("tripeaks", t1="#9C", t4="5H", t5="6H", w="4C")
        play(game, "5H-w")
        assert shown(game, "t1") == "##"
        play(game, "6H-w")
        assert shown(game, "t1") == "9C"

    def test_streaks_and_summits(self):
        game = table("tripeaks", t1="5H", t2="6H", t3="9H", s="#8C", w="4C")
        scores = []
        for move in ("5H-w", "6H-w", "draw", "9H-w"):
            play(game, move)
            scores.append(game.score)
        assert (scores, game.status) == ([16, 33, 33, 64], Status.WON)
