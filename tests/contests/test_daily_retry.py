"""Trying today's deal again after a loss."""

import pytest

from app import clock
from tests.support.client import ok, refusal
from tests.support.pages import html_of, text_of
from tests.support.site import winning_deck


@pytest.fixture(autouse=True)
def _ready(site, time):
    site.keep_winnable_ready("golf")


def daily(client, **fields):
    return client.post("/daily", json={"game": "golf", **fields})


def lose_and_retry(client):
    first = client.play(ok(daily(client), 201), "draw", "resign")
    return first, ok(daily(client, retry=True), 201)


@pytest.mark.sqlite_only
def test_only_a_lost_first_try_opens_it(ann, bob):
    refusal(daily(ann, retry=True), 409, "no_retry")
    ann.play(ok(daily(ann), 201), "resign")
    refusal(daily(ann, retry=True), 409, "no_retry")
    game = ann.play(ok(daily(ann), 201), "draw", "undo")
    refusal(daily(ann, retry=True), 409, "no_retry")
    ann.win(game)
    refusal(daily(ann, retry=True), 409, "no_retry")
    assert "Try again" not in text_of(ann, "/daily")

    first, retry = lose_and_retry(bob)
    assert (retry["ranked"], retry["retry"], retry["piles"]) == (False, True, game["piles"])
    assert (ok(daily(bob)), ok(daily(bob, retry=True))) == (first, retry)
    bob.play(retry, "draw", "resign")
    assert 'aria-label="Try again, with hints Golf"' in html_of(bob, "/daily")
    assert ok(daily(bob, retry=True), 201)["version"] == 0


def test_a_win_counts_for_the_streak_and_never_for_the_board(ann):
    first, retry = lose_and_retry(ann)
    assert ann.read(f"/games/{first['id']}/result")["daily"]["can_retry"]
    won = ann.win(retry)
    day, earned = ann.read("/daily"), ann.read(f"/games/{won['id']}/result")
    assert (day["streak"], day["calendar"]) == (1, {won["day"]: {"played": 1, "won": 1}})
    assert [(earned["daily"][name]) for name in ("streak", "rank", "can_retry")] == [1, None, False]
    assert "comeback" in [award["id"] for award in earned["awards"]]
    rows = ann.read("/daily/leaderboard", game="golf")["rows"]
    assert [(row["game_id"], row["won"]) for row in rows] == [(first["id"], False)]
    assert (ann.board(), ann.read("/stats", game="golf")["won"]) == ([], 0)
    assert "Won (on another try)" in ok(ann.ask(won, "share"))["text"]
    assert ok(daily(ann, retry=True))["id"] == won["id"]


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("minutes", "streak"), [(14, 1), (15, 0)])
def test_after_midnight_it_has_the_first_tries_grace(ann, time, minutes, streak):
    _, retry = lose_and_retry(ann)
    time.millis = clock.end_of(clock.today()) + minutes * clock.MINUTE
    assert ann.win(retry)["seed"] == winning_deck("golf")
    assert (ann.read("/daily")["streak"], ann.read("/awards")["months"][0]["days"]) == (streak, 1)
    assert ok(daily(ann, retry=True, day=retry["day"]), 201)["past_day"] == retry["day"]


@pytest.mark.sqlite_only
def test_a_guests_retry_counts_as_their_first_try_would(ann, bob):
    ann.register("Ann")
    bob.win(lose_and_retry(bob)[1])
    ok(bob.sign_in("Ann"))
    assert (ann.read("/daily")["streak"], ann.read("/awards")["months"][0]["days"]) == (0, 1)
    ann.win(ok(daily(ann, retry=True), 201))
    assert ann.read("/daily")["streak"] == 1


@pytest.mark.sqlite_only
def test_it_has_hints_and_no_route_tells_its_deal_before_midnight(site, ann, bob, time):
    _, game = lose_and_retry(ann)
    here, secret = f"/games/{game['id']}", winning_deck("golf")
    assert game["can_hint"]
    assert ok(ann.ask(game, "hint"))["move"] in game["legal"]
    game = ann.play(game, "draw")
    ok(ann.patch(here, json={"shared": True}))
    readable = [
        path.removeprefix("/api").replace("{game_id}", game["id"])
        for path, methods in site.app.openapi()["paths"].items()
        if "get" in methods
        and path.count("{") == 1
        and "{game_id}" in path
        and "events" not in path
    ]
    assert {f"{here}/review", f"{here}/hidden-cards", f"/offline{here}"} <= set(readable)

    def nothing_tells():
        lists = ("/games", "/daily", "/account/export", f"{here}/replay?version=1")
        for path in (*readable, *lists):
            assert secret not in ann.get(path).text, path
        for path in (here, f"{here}/replay", "/daily", "/history", "/"):
            assert secret not in html_of(ann, path), path
        for what in ("record", "review", "hidden-cards"):
            assert ann.get(f"{here}/{what}").status_code == 409, what
        for what in ("restart", "challenge", "verdict", "way"):
            assert ann.ask(game, what).status_code in (403, 409), what
        assert ann.get(f"/offline{here}").is_client_error
        refusal(bob.get(here), 404)

    refusal(ann.ask(game, "verdict"), 403, "no_help")
    nothing_tells()
    ann.play(game, "resign")
    nothing_tells()
    shared = ok(ann.ask(game, "share"))
    assert (shared["is_challenge"], secret in shared["text"]) == (False, False)
    time.passes(12 * clock.HOUR)
    assert secret in ann.get(f"{here}/record").text
