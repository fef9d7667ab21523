from datetime import timedelta

import pytest

from app import clock
from tests.support.client import ok, refusal
from tests.support.site import winning_deck


@pytest.fixture(autouse=True)
def _deals_are_ready(site, time):
    site.keep_winnable_ready("golf")


def daily(client, status=201, **fields):
    return ok(client.post("/daily", json={"game": "golf", **fields}), status)


def daily_board(client, **query):
    return client.read("/daily/leaderboard", game="golf", **query)["rows"]


def test_everybody_gets_one_try_at_one_deal(ann, bob):
    game = daily(ann)
    assert daily(bob)["piles"] == game["piles"]
    given_up = ann.play(game, "draw", "resign")
    assert daily(ann, 200) == given_up


def test_the_deal_is_secret_until_the_day_is_over(ann, bob, time):
    game = ann.win(daily(ann))
    here = f"/games/{game['id']}"
    ok(ann.patch(here, json={"shared": True}))
    for path in (here, f"{here}/replay?version=3", "/games", "/account/export", "/daily"):
        assert winning_deck("golf") not in ann.get(path).text
    asked = [ann.get(f"{here}/record"), ann.get(f"{here}/review")]
    for response in (*asked, ann.ask(game, "restart"), ann.ask(game, "challenge")):
        refusal(response, 409, "seed_secret")
    refusal(bob.get(here), 404)
    ok(ann.patch(here, json={"shared": False}))
    time.passes(12 * clock.HOUR)
    assert bob.reload(game)["seed"] == winning_deck("golf")


def test_there_is_no_help_and_no_restart_even_after_signing_in(ann, bob):
    bob.register("Bob")
    game = daily(ann)
    ok(ann.sign_in("Bob"))
    refusal(ann.ask(game, "hint"), 403, "no_help")
    refusal(ann.ask(game, "verdict"), 403, "no_help")
    refusal(ann.ask(game, "restart"), 409, "seed_secret")
    assert daily(bob, 200)["status"] == "playing"


def test_results_stand_on_the_days_board_alone(ann):
    game = ann.win(daily(ann))
    assert [row["game_id"] for row in daily_board(ann)] == [game["id"]]
    assert ann.board() == ann.board(winnable=True) == ann.board(by="win_rate", winnable=True) == []
    (golf,) = (entry for entry in ann.read("/daily")["games"] if entry["yours"])
    assert golf["result"] == "Patience daily Golf, 2030-01-02\n🏆 Won · score 37 · 49 moves · 0:00"


def test_a_win_after_midnight_is_too_late(ann, time):
    game, day = ann.play(daily(ann), "draw", "undo"), clock.today()
    time.passes(12 * clock.HOUR + 15 * clock.MINUTE)
    ann.win(game)
    assert daily_board(ann, day=str(day)) == []
    assert ann.read("/daily")["calendar"] == {str(day): {"played": 1, "won": 0}}


def test_the_streak_counts_days_in_a_row(site, ann, time):
    ann.win(daily(ann))
    time.passes(clock.DAY)
    assert ann.read("/daily")["streak"] == 1
    site.keep_winnable_ready("golf")
    ann.win(daily(ann))
    assert ann.read("/daily")["streak"] == 2
    time.passes(2 * clock.DAY)
    assert ann.read("/daily")["streak"] == 0


def test_past_days_are_unranked_and_days_to_come_are_closed(ann, bob, time):
    original, day = daily(ann), clock.today()
    tomorrow = {"game": "golf", "day": str(day + timedelta(days=1))}
    refusal(bob.post("/daily", json=tomorrow), 422, "no_such_day")
    time.passes(clock.DAY)
    late = daily(bob, day=str(day))
    assert (late["piles"], late["ranked"]) == (original["piles"], False)


@pytest.mark.sqlite_only
def test_a_second_try_as_a_guest_earns_no_streak(ann, bob):
    ann.register("Ann")
    ann.play(daily(ann), "draw", "resign")
    bob.win(daily(bob))
    ok(bob.sign_in("Ann"))
    assert ann.read("/daily")["streak"] == 0
    assert daily(bob, 200)["status"] == "lost"
