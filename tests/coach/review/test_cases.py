"""Games whose reviews once said something false. The mistakes are set by hand, as they were."""

from pathlib import Path

from app.coach import jobs
from app.coach.luck import mistakes
from app.coach.luck.results import Reading, Slip
from app.rules.history import History
from app.rules.moves import parse_move
from app.rules.record import read_record
from tests.support.review_claims import checked_review

CASES = Path(__file__).parent / "cases"


def record_of(name):
    return read_record((CASES / f"{name}.txt").read_text())


def moves(text):
    return tuple(map(parse_move, text.split()))


def review(name, better_at, drop=0.13):
    """`better_at` has a better line for each version that is a mistake. The graph stays at 99%."""
    record = record_of(name)
    slips = [Slip(version - 1, moves(line), drop) for version, line in better_at.items()]
    answers = {
        jobs.read_chances: lambda game, report, asked: [Reading(0.99)] * len(asked),
        jobs.find_mistakes: lambda *arguments: slips,
    }
    return checked_review(record.history.game, record.seed, record.log, answers=answers)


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


def test_a_cost_that_the_graph_does_not_show_is_left_out():
    _, mistake = review("spider-drop", {53: "7S6-t2"}).moments
    assert mistake.fall is None


def test_where_the_hints_move_loses_too_the_better_move_is_one_that_wins(monkeypatch):
    record = record_of("tripeaks-lost")
    game = record.history.game
    position = History.replay(game, record.seed, record.log[:24]).position
    played, win = record.log[24].action, moves(" ".join(review("tripeaks-lost", {}).winning_line))
    monkeypatch.setattr(mistakes, "_hints_line", lambda game, position: (played,))
    monkeypatch.setattr(mistakes, "is_hinted", lambda *arguments: False)
    monkeypatch.setattr(mistakes, "_judged", lambda g, place, p, m, line, **_: Slip(place, line, 1))
    assert mistakes.find_slips(game, [position], [played], {}, 0, win) == [Slip(0, win, 1)]
