import pytest

from app import clock
from app.contests.races import lobby
from app.contests.races.lobby import COUNTDOWN
from app.contests.races.room import HOST_AWAY
from tests.support.client import ok, refusal, until
from tests.support.racing import game_in, open_race, places
from tests.support.site import hosting, winning_deck


@pytest.fixture(autouse=True)
def _deals_are_ready(site):
    site.keep_winnable_ready("golf")


@pytest.fixture
def race(ann, bob, time):
    race = open_race(ann, bob, limit_seconds=120)
    ok(ann.post(f"{race}/start"))
    time.passes(COUNTDOWN)
    return race


def test_only_the_host_starts_and_only_with_company(ann, bob):
    race = open_race(ann)
    refusal(ann.post(f"{race}/start"), 409, "too_few_players")
    refusal(bob.post(f"{race}/start"), 403, "not_host")
    for _ in range(2):
        assert len(ok(bob.post(f"{race}/join"))["players"]) == 2
    refusal(bob.post(f"{race}/start"), 403, "not_host")


def test_a_ninth_player_and_a_late_one_can_only_watch(site, ann, bob):
    race = open_race(ann, *(site.visitor() for _ in range(7)))
    refusal(bob.post(f"{race}/join"), 409, "race_full")
    ok(ann.post(f"{race}/start"))
    refusal(bob.post(f"{race}/join"), 409, "race_started")
    assert len(bob.read(race)["players"]) == 8
    assert not bob.cookies


def test_nobody_sees_the_deal_during_the_countdown(ann, bob, time):
    race = open_race(ann, bob)
    started = ok(ann.post(f"{race}/start"))
    assert (started["status"], started["game_id"]) == ("lobby", None)
    assert ann.read("/games")["games"] == ann.read("/account/export")["games"] == []
    time.passes(COUNTDOWN)
    assert ann.read(race)["status"] == "running"
    assert game_in(race, ann)["piles"] == game_in(race, bob)["piles"]


def test_a_host_who_leaves_or_vanishes_does_not_strand_the_room(site, ann, bob, time):
    cat, dan = site.visitor(), site.visitor()
    race = open_race(ann, bob, cat, dan)
    ok(ann.post(f"{race}/leave"))
    assert (bob.read(race)["can_start"], cat.read(race)["can_start"]) == (True, False)
    time.passes(HOST_AWAY)
    assert ok(cat.post(f"{race}/start"))["starts_at"]


def test_the_first_win_takes_it_and_opens_the_tables(site, ann, bob, race):
    unfinished = ann.play(game_in(race, ann), "draw")
    won = bob.win(game_in(race, bob))
    assert won["seed"] == winning_deck("golf")
    watcher = site.visitor()
    result = watcher.read(race)
    assert (result["status"], places(result)) == ("finished", [2, 1])
    assert [watcher.reload({"id": p["game_id"]})["score"] for p in result["players"]] == [0, 37]
    assert ok(ann.try_move(unfinished, "draw"), 409)["game"]["status"] == "lost"
    assert [(r.read("/races")["won"], r.read("/races")["played"]) for r in (ann, bob)] == [
        (0, 1),
        (1, 1),
    ]
    assert bob.board() == bob.board(winnable=True) == []


def test_until_it_is_over_even_a_resigned_racer_learns_nothing(site, ann, bob, race):
    rivals = bob.play(game_in(race, bob), "draw", "3D-w")
    refusal(bob.ask(rivals, "hint"), 403, "no_help")
    refusal(bob.ask(rivals, "verdict"), 403, "no_help")
    game = ann.play(game_in(race, ann), "resign")
    assert game["seed"] is None
    for response in (ann.get(f"/games/{game['id']}/record"), ann.ask(game, "restart")):
        refusal(response, 409, "seed_secret")
    refusal(ann.get(f"/games/{rivals['id']}"), 404)
    refusal(bob.get(f"/games/{game['id']}"), 404)
    seen = site.visitor().read(race)
    assert [(p["score"], p["game_id"]) for p in seen["players"]] == [(0, None), (1, None)]
    assert seen["players"][1]["progress"] == pytest.approx(1 / 35, abs=0.001)


def test_at_the_limit_the_score_decides_on_whichever_server_is_up(site, ann, bob, race, time):
    game = bob.play(game_in(race, bob), "draw")
    time.passes(100_000)
    game = bob.play(game, "3D-w")
    assert game["seconds"] == pytest.approx(100, abs=1)
    time.passes(clock.HOUR)
    assert bob.try_move(game, "2S-w").status_code in (409, 422)
    with hosting(site.services.settings.database) as restarted:
        result = restarted.visitor().read(race)
    assert (result["status"], places(result)) == ("finished", [2, 1])
    assert (bob.reload(game)["seconds"], bob.reload(game)["score"]) == (120, 1)


def test_it_ends_when_all_have_given_up_and_a_rematch_gathers_them(ann, bob, race):
    refusal(ann.post(f"{race}/rematch"), 409, "race_not_over")
    for racer in (ann, bob):
        racer.play(game_in(race, racer), "draw", "resign")
    assert places(ann.read(race)) == [1, 1]
    first = ok(bob.post(f"{race}/rematch"))
    assert ann.read(race)["rematch_id"] == first["id"]
    second = ok(ann.post(f"{race}/rematch"))
    assert (second["id"], len(second["players"]), second["limit_seconds"]) == (first["id"], 2, 120)


@pytest.mark.sqlite_only
def test_the_stream_tells_of_joins_the_start_and_moves(ann, bob, monkeypatch):
    monkeypatch.setattr(lobby, "COUNTDOWN", 300)
    race = open_race(ann)
    with ann.events(race) as events:
        assert len(next(events)["players"]) == 1
        ok(bob.post(f"{race}/join"))
        assert len(next(events)["players"]) == 2
        ok(ann.post(f"{race}/start"))
        assert until(events, lambda seen: seen["status"] == "running")["game_id"]
        bob.play(game_in(race, bob), "draw", "3D-w")
        assert (
            until(events, lambda seen: seen["players"][1]["moves"] == 2)["players"][1]["score"] == 1
        )


def test_a_game_that_lost_its_seat_by_signing_in_can_still_be_given_up(ann, bob, race, time):
    ann.register("Ann")
    game = game_in(race, bob)
    ok(bob.sign_in("Ann"))
    time.passes(clock.HOUR)
    refusal(bob.try_move(game, "draw"), 422)
    given_up = bob.play(game, "resign")
    assert (given_up["status"], given_up["seconds"]) == ("lost", 120)
