"""Who wins a race, why each game ended, and finding one's way among rooms."""

import re

import pytest

from app import clock
from app.contests.races.lobby import COUNTDOWN
from app.contests.races.matchmaking import GATHERING
from app.contests.races.room import HOST_AWAY
from app.maintenance.rebuilding import rebuild
from app.play.access import find_game
from app.play.moving import play_at_times, resign
from app.rules.moves import parse_action
from tests.support.client import ok, refusal
from tests.support.pages import html_of, text_of
from tests.support.racing import game_in, open_race, places, play_to_a_dead_end, race_now
from tests.support.spiders import SIMON, SIMON_WIN, keep_simon_ready
from tests.support.wins import known_win

LIMIT = 120 * clock.SECOND
WIN = known_win("golf")[1]
ONE_POINT = ["draw", "3D-w"]


@pytest.fixture
def start(site, ann, bob, time):
    def start_race(race=None):
        site.keep_winnable_ready("golf")
        race = race or open_race(ann, bob, limit_seconds=120)
        ok(ann.post(f"{race}/start"))
        time.passes(COUNTDOWN)
        return race

    return start_race


@pytest.mark.parametrize(
    ("anns", "bobs", "endings", "wins", "headline"),
    [
        (["draw", "resign"], ["draw", "resign"], ["given_up"] * 2, [0, 0], "Nobody won"),
        (["draw", "resign"], [*ONE_POINT, "resign"], ["given_up"] * 2, [0, 0], "Nobody won"),
        ([*ONE_POINT, "resign"], ["resign"], ["given_up"] * 2, [1, 0], "You win!"),
        (["draw"], [*ONE_POINT, "resign"], ["time_out", "given_up"], [1, 0], "You win!"),
        ([], [*ONE_POINT, "resign"], ["time_out", "given_up"], [0, 0], "Nobody won"),
        (ONE_POINT, ONE_POINT, ["time_out"] * 2, [0, 0], "Nobody won"),
        ([], [], ["time_out"] * 2, [0, 0], "Nobody won"),
        (ONE_POINT, ["draw"], ["time_out"] * 2, [1, 0], "You win!"),
        (ONE_POINT, ["resign"], ["time_out", "given_up"], [1, 0], "You win!"),
        (WIN, [], ["won", "race_over"], [1, 0], "You win!"),
    ],
)
@pytest.mark.sqlite_only
def test_a_race_is_won_by_the_deal_by_outlasting_or_by_the_best_at_the_end(
    site, ann, bob, start, time, anns, bobs, endings, wins, headline
):
    race = start()
    for racer, moves in ((bob, bobs), (ann, anns)):
        racer.play(game_in(race, racer), *moves)
        time.passes(1)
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
    bob.play(game_in(race, bob), "draw", "resign")
    stuck = ann.play(play_to_a_dead_end(ann, ann.play(game_in(race, ann), *ONE_POINT)), "resign")
    assert (stuck["ending"], stuck["outcome"]) == ("no_moves", "won_race")
    assert [player["won"] for player in ann.read(race)["players"]] == [True, False]
    assert "Won the race" in text_of(ann, "/history?status=won")


def test_a_win_on_points_is_told_as_a_win_everywhere(ann, bob, start, time):
    ann.register("Ann")
    race = start()
    game = ann.play(game_in(race, ann), *ONE_POINT)
    time.passes(LIMIT)
    assert ann.read(race)["result"]["summary"] == "You won the race."
    assert bob.read(race)["result"]["summary"] == "Ann won the race. You took place 2 of 2."
    assert "🏆 Won the race · score 1" in ok(ann.ask(game, "share"))["text"]
    for page in ("/history", "/players/Ann", f"/games/{game['id']}/replay"):
        assert "Won the race" in text_of(ann, page)
        assert "Time ran out" not in text_of(ann, page)


@pytest.mark.sqlite_only
def test_one_who_is_ahead_when_all_rivals_have_given_up_has_won_and_may_play_on(ann, bob, start):
    race = start()
    game = ann.play(game_in(race, ann), *ONE_POINT)
    bob.play(game_in(race, bob), "resign")
    seen = bob.read(race)
    assert (seen["status"], places(seen), ann.read("/races")["won"]) == ("running", [1, 2], 1)
    assert (ann.reload(game)["outcome"], game_in(race, bob)["seed"]) == ("won_race", None)
    assert "Give up" not in text_of(ann, "/history")
    ok(bob.post(f"{race}/rematch"))
    assert ann.read(race)["result"]["next"]["label"] == "Join the rematch"

    stopped = ann.play(game, "undo", "resign")
    assert (stopped["score"], stopped["outcome"]) == (0, "won_race")
    seen = ann.read(race)
    assert (seen["status"], places(seen), ann.read("/races")["played"]) == ("finished", [1, 2], 1)


def test_a_leader_who_stops_last_has_won_though_nobody_looked(site, ann, bob, start, time):
    race = start()
    ann.play(game_in(race, ann), *ONE_POINT)
    for racer in (bob, ann):
        game_id = racer.read("/games")["games"][0]["id"]
        time.passes(1)
        with site.database.writing() as connection:
            resign(connection, find_game(connection, game_id, lock=True), time.millis)
    assert [player["won"] for player in bob.read(race)["players"]] == [True, False]


@pytest.mark.sqlite_only
def test_the_last_of_three_trails_two_who_share_the_lead(site, ann, bob, start, time):
    racers = (ann, bob, site.visitor())
    race = start(open_race(*racers, limit_seconds=120))
    games = [racer.play(game_in(race, racer), *ONE_POINT) for racer in (ann, bob)]
    assert [racer.read(race)["standing"] for racer in racers] == ["tied", "tied", "trailing"]
    ann.play(games[0], "2S-w", "resign")
    assert [racer.read(race)["standing"] for racer in racers] == [None, "leading", "trailing"]
    time.passes(LIMIT)
    assert places(ann.read(race)) == [2, 1, 3]
    assert re.findall(r'data-rank="(.)"', html_of(ann, race)) == ["1", "3"]


@pytest.mark.sqlite_only
def test_a_deal_won_just_after_a_rivals_is_no_win(site, ann, bob, start, time):
    race = start()
    games = [racer.play(game_in(race, racer), *WIN[:-1]) for racer in (ann, bob)]
    with site.database.writing() as connection:
        for late, game in enumerate(games):
            last_move = [(parse_action(WIN[-1]), time.millis + late)]
            play_at_times(connection, find_game(connection, game["id"], lock=True), last_move)
    assert [player["outcome"] for player in ann.read(race)["players"]] == ["won", "solved_late"]
    assert "Solved, but not first" in text_of(bob, "/history?status=lost")


def test_rivals_get_one_rematch_and_are_told_who_waits(site, ann, bob, time):
    bob.register("Bob")
    site.keep_winnable_ready("golf")
    race = race_now(ann)
    race_now(bob)
    time.passes(GATHERING + COUNTDOWN)
    ann.win(game_in(race, ann))
    offer = {"label": "Rematch", "path": f"/api{race}/rematch", "body": {}, "note": None}
    assert [racer.read(race)["result"]["next"] for racer in (ann, bob)] == [offer] * 2
    assert "Race again" not in text_of(ann, race)

    def told(events):
        return next(events)["result"]["next"]["note"]

    with ann.events(race) as events:
        assert told(events) is None
        rematch = f"/races/{ok(bob.post(f'{race}/rematch'))['id']}"
        assert told(events) == "Bob is waiting for a rematch."
        assert "Bob is waiting for a rematch. Join the rematch" in text_of(ann, race)
        assert bob.read(race)["result"]["next"] == offer
        ok(bob.post(f"{rematch}/leave"))
        assert told(events) is None
    ok(bob.post(f"{race}/rematch"))
    time.passes(HOST_AWAY)
    assert ann.read(race)["result"]["next"] == offer


@pytest.mark.sqlite_only
def test_a_stranger_cannot_find_a_rematch(site, ann, bob, start):
    race, stranger = start(), site.visitor()
    ann.win(game_in(race, ann))
    rematch = ok(ann.post(f"{race}/rematch"))["id"]
    with stranger.events(race) as events:
        told = [stranger.read(race), next(events), html_of(stranger, race), stranger.read("/races")]
    assert rematch not in str(told)
    assert bob.read(race)["rematch_id"] == rematch
    ok(stranger.post(f"/races/{rematch}/join"))
    refusal(stranger.post(f"{race}/rematch"), 403, "not_a_racer")


def test_where_moves_cost_points_progress_decides(site, ann, bob, start, time):
    keep_simon_ready(site)
    race = start(open_race(ann, bob, game=SIMON, limit_seconds=120))
    ann.play(game_in(race, ann), *SIMON_WIN[:2])
    time.passes(LIMIT)
    result = ann.read(race)
    assert result["players"][0]["score"] < result["players"][1]["score"]
    assert (places(result), result["players"][0]["won"]) == ([1, 2], True)


@pytest.mark.sqlite_only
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


def test_a_racer_finds_the_rooms_that_they_are_in(ann, bob, start):
    def rooms(racer):
        return [(f"/races/{r['id']}", r["has_started"]) for r in racer.read("/races")["open"]]

    race = open_race(ann, bob)
    assert rooms(bob) == [(race, False)]
    start(race)
    bob.play(game_in(race, bob), "resign")
    assert (rooms(ann), rooms(bob)) == ([(race, True)], [])
