"""Who wins a race, why each game ended, and finding one's way among rooms."""

import pytest

from app import clock
from app.db.tables import games
from app.races.lobby import COUNTDOWN
from app.races.room import HOST_AWAY
from app.upkeep.rebuilding import rebuild
from tests.support.client import ok, refusal
from tests.support.pages import text_of
from tests.support.racing import game_in, open_race, places
from tests.support.spiders import SIMON, SIMON_WIN, stock_simon
from tests.support.wins import known_win

LIMIT = 120 * clock.SECOND
WIN = known_win("golf")[1]
ONE_POINT = ["draw", "3D-w"]


@pytest.fixture
def start(site, ann, bob, time):
    def start_race(race=None):
        site.stock_winnable("golf")
        race = race or open_race(ann, bob, limit_seconds=120)
        ok(ann.post(f"{race}/start"))
        time.passes(COUNTDOWN)
        return race

    return start_race


def play_to_a_dead_end(racer, game):
    game = racer.play(game, *ONE_POINT)
    while not game["stuck"]:
        game = racer.play(game, game["legal"][-1])
    return game


@pytest.mark.parametrize(
    ("anns", "bobs", "endings", "wins", "headline"),
    [
        (["draw", "resign"], ["draw", "resign"], ["given_up"] * 2, [0, 0], "Nobody won"),
        ([*ONE_POINT, "resign"], ["resign"], ["given_up"] * 2, [0, 0], "Nobody won"),
        ([*ONE_POINT, "resign"], ["draw"], ["given_up", "time_out"], [0, 0], "Nobody won"),
        (ONE_POINT, ONE_POINT, ["time_out"] * 2, [0, 0], "Nobody won"),
        ([], [], ["time_out"] * 2, [0, 0], "Nobody won"),
        (ONE_POINT, ["draw"], ["time_out"] * 2, [1, 0], "You win!"),
        (ONE_POINT, ["resign"], ["time_out", "given_up"], [1, 0], "You win!"),
        (WIN, [], ["won", "race_over"], [1, 0], "You win!"),
    ],
)
def test_a_race_is_won_by_the_deal_or_by_leading_alone_without_giving_up(
    site, ann, bob, start, time, anns, bobs, endings, wins, headline
):
    race = start()
    for racer, moves in ((bob, bobs), (ann, anns)):
        racer.play(game_in(race, racer), *moves)
    time.passes(LIMIT)
    players = ann.read(race)["players"]
    assert [player["ending"] for player in players] == endings
    assert [game_in(race, racer)["ending"] for racer in (ann, bob)] == endings
    assert [player["won"] for player in players] == wins
    assert [racer.read("/races")["won"] for racer in (ann, bob)] == wins
    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0
    assert [racer.read("/races")["won"] for racer in (ann, bob)] == wins
    assert headline in text_of(ann, race)
    assert ("Gave up" in text_of(ann, race)) == ("given_up" in endings)
    assert ("Gave up" in text_of(bob, "/history")) == (endings[1] == "given_up")


def test_recording_the_score_at_a_dead_end_is_not_giving_up(ann, bob, start):
    race = start()
    stuck = ann.play(play_to_a_dead_end(ann, game_in(race, ann)), "resign")
    bob.play(game_in(race, bob), "draw", "resign")
    assert stuck["ending"] == "no_moves"
    assert [player["won"] for player in ann.read(race)["players"]] == [True, False]
    assert "Won the race" in text_of(ann, "/history?status=won")


def test_where_moves_cost_points_progress_decides(site, ann, bob, start, time):
    stock_simon(site)
    race = start(open_race(ann, bob, game=SIMON, limit_seconds=120))
    ann.play(game_in(race, ann), *SIMON_WIN[:2])
    time.passes(LIMIT)
    result = ann.read(race)
    assert result["players"][0]["score"] < result["players"][1]["score"]
    assert (places(result), result["players"][0]["won"]) == ([1, 2], True)


def test_a_races_start_and_limit_have_columns_of_their_own(site, ann, bob, start):
    race = start()
    bob.win(game_in(race, bob))
    times, game = ann.read(race), site.rows(games)[0]
    assert (game.race_starts_at, game.race_ends_at) == (times["starts_at"], times["ends_at"])
    assert game.created_at < game.race_starts_at < game.secret_until < game.race_ends_at


def test_one_who_missed_the_rematch_gets_the_race_after_it(site, ann, bob, start):
    cat = site.visitor()
    first = start(open_race(ann, bob, cat))
    ann.win(game_in(first, ann))
    second = f"/races/{ok(ann.post(f'{first}/rematch'))['id']}"
    ok(bob.post(f"{first}/rematch"))
    assert "Join the rematch" in text_of(cat, first)
    start(second)
    assert "Join the rematch" not in text_of(cat, first)
    third = ok(cat.post(f"{first}/rematch"))
    assert ok(cat.post(f"{first}/rematch"))["id"] == third["id"]
    assert ok(bob.post(f"{first}/rematch"))["status"] == "running"
    ann.win(game_in(second, ann))
    joined = ok(ann.post(f"{second}/rematch"))
    assert (joined["id"], len(joined["players"])) == (third["id"], 2)


def test_the_host_removes_only_a_racer_who_is_away(site, ann, bob, time):
    cat = site.visitor()
    race = open_race(ann, bob, cat)
    refusal(ann.post(f"{race}/remove", json={"seat": 1}), 409, "racer_present")
    time.passes(HOST_AWAY)
    for racer in (ann, cat):
        seen = ok(racer.post(f"{race}/join"))
    assert [player["is_away"] for player in seen["players"]] == [False, True, False]
    refusal(cat.post(f"{race}/remove", json={"seat": 1}), 403, "not_host")
    for _ in range(2):
        left = ok(ann.post(f"{race}/remove", json={"seat": 1}))
        assert [player["seat"] for player in left["players"]] == [0, 2]
    assert len(ok(bob.post(f"{race}/join"))["players"]) == 3


def test_a_racer_finds_the_rooms_that_they_are_in(ann, bob, start):
    def rooms(racer):
        return [(f"/races/{r['id']}", r["has_started"]) for r in racer.read("/races")["open"]]

    race = open_race(ann, bob)
    assert rooms(bob) == [(race, False)]
    start(race)
    bob.play(game_in(race, bob), "resign")
    assert (rooms(ann), rooms(bob)) == ([(race, True)], [])
