"""Each way in which a review once went wrong."""

import pytest

from app.coach.luck import mistakes
from app.coach.luck.results import Slip
from app.coach.practice import practice_for
from app.rules.autoplay import Autoplay
from app.rules.errors import IllegalMove
from app.rules.history import History
from tests.support.review_cases import moves, record_of, review
from tests.support.review_claims import Scene, check_moment


def test_a_move_that_the_win_plays_later_is_not_said_to_be_done_without():
    found = review("tripeaks-false", {27: "AS-w"})
    assert found.summary == "Move 27 was a mistake, and lost the game."
    assert found.winning_line[0] == "AS-w"
    assert "3H-w" in found.winning_line
    assert "without" not in found.explanation


def test_a_mistake_in_a_lost_game_is_not_offered_to_be_tried_again():
    found = review("tripeaks-lost", {40: "KH-w"})
    lost, later = found.moments
    assert (found.cause, found.summary) == ("bad_luck", "Bad luck: move 24 lost the game.")
    assert lost.continuation.version == 23
    assert later.headline == "Move 40 was a mistake, in a game that was already lost."
    assert later.continuation is None


def test_each_moment_has_a_win_from_its_own_position():
    found = review("tripeaks-apart", {16: "6S-w"})
    assert [moment.continuation.version for moment in found.moments] == [17, 15]
    assert found.moments[1].continuation.frames[1].move == "6S-w"


def test_the_headline_is_about_the_move_that_lost():
    found = review("klondike", {62: "JD-t5"})
    lost, earlier = found.moments
    assert (found.losing_move, lost.played.move, found.cause) == (63, "JH-t5", "bad_luck")
    assert earlier.headline.endswith("was a mistake, but did not lose the game.")


def test_twins_are_told_apart_by_their_columns():
    _, mistake = review("spider-twins", {48: "8S8-t5"}).moments
    assert (mistake.played.move, mistake.better.move) == ("8S1-t5", "8S8-t5")
    assert "8 of spades in column 4" in mistake.explanation
    assert mistake.practice == practice_for("spider", mistake.theme)


def test_a_cost_that_the_graph_does_not_show_is_left_out():
    _, mistake = review("spider-drop", {53: "7S6-t2"}).moments
    assert mistake.fall is None


def test_the_check_of_reviews_refuses_each_of_those_faults():
    record, found = record_of("tripeaks-apart"), review("tripeaks-apart", {16: "6S-w"})
    lost, earlier = found.moments
    for fault in (
        {"headline": "Move 16 was a mistake, and lost the game."},
        {"explanation": lost.explanation},
        {"continuation": lost.continuation},
        {"fall": 0.13},
    ):
        moment = earlier.model_copy(update=fault)
        with pytest.raises((AssertionError, IllegalMove)):
            check_moment(
                Scene(record.history.game, record.seed, record.log, found, moment),
                Autoplay.SAFE,
                (),
            )


def test_where_the_hints_move_loses_too_the_better_move_is_one_that_wins(monkeypatch):
    record = record_of("tripeaks-lost")
    game = record.history.game
    position = History.replay(game, record.seed, record.log[:24]).position
    played, win = record.log[24].action, moves(" ".join(review("tripeaks-lost", {}).winning_line))
    monkeypatch.setattr(mistakes, "_hints_line", lambda game, position: (played,))
    monkeypatch.setattr(mistakes, "is_hinted", lambda *arguments: False)
    monkeypatch.setattr(mistakes, "_judged", lambda g, place, p, m, line, **_: Slip(place, line, 1))
    assert mistakes.find_slips(game, [position], [played], {}, 0, win) == [Slip(0, win, 1)]
