"""Race now, computer players and open rooms."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from app import clock
from app.contests.races.bots.playing import play_game
from app.contests.races.bots.strength import Strength
from app.contests.races.lobby import COUNTDOWN
from app.contests.races.matchmaking import GATHERING
from app.contests.races.room import HOST_AWAY
from app.db.tables import bot_moves, games, log, players, races, steps
from app.maintenance.rebuilding import rebuild
from app.rules.games import game_for
from app.rules.seeds import deck_of
from tests.support.client import ok, refusal, until
from tests.support.racing import (
    bots_win,
    game_in,
    open_race,
    places,
    planned,
    play_to_a_dead_end,
    race_now,
)
from tests.support.server import wait_for
from tests.support.site import hosting, winning_deck
from tests.support.wins import known_win

WIN = known_win("golf")[1]


@pytest.fixture
def against_a_bot(site, ann, time, monkeypatch):
    """Starts a race in which the bot wins the deal, with a move every two seconds."""
    bots_win(site, monkeypatch)

    def start():
        site.keep_winnable_ready("golf")
        race = race_now(ann)
        time.passes(GATHERING)
        planned(site, ann, race)
        time.millis = ann.read(race)["starts_at"]
        return race

    return start


def test_those_who_ask_within_ten_seconds_meet(site, ann, bob, time):
    site.keep_winnable_ready("golf")
    race = race_now(ann)
    asked_at = time.millis
    time.passes(GATHERING - clock.SECOND)
    assert race_now(bob) == race_now(ann) == race
    assert race_now(site.visitor(), options={"wrap": "queens"}) != race
    refusal(ann.post(f"{race}/start"), 409, "starts_by_itself")
    time.passes(clock.SECOND)
    assert race_now(site.visitor()) != race
    started = ann.read(race)
    assert started["starts_at"] - asked_at < 15 * clock.SECOND
    assert ([p["bot"] for p in started["players"]], started["winnable"]) == ([False] * 2, True)


def test_asking_again_never_gives_a_second_seat(site, time, monkeypatch):
    monkeypatch.setattr(site.services.winnable, "take", lambda game, asker: asyncio.sleep(0, "1"))
    crowd = [site.visitor() for _ in range(10)]
    given = [race_now(racer) for racer in crowd]
    assert [given.count(race) for race in dict.fromkeys(given)] == [8, 2]
    assert [race_now(racer) for racer in crowd] == given
    time.passes(1)
    other = race_now(crowd[0], game="tripeaks")
    assert [f"/races/{race['id']}" for race in crowd[0].read("/races")["open"]] == [other]
    asks = [(racer, game) for racer in crowd for game in ("golf", "tripeaks", "golf", "pyramid")]
    with ThreadPoolExecutor(12) as at_once:
        list(at_once.map(lambda ask: race_now(ask[0], game=ask[1]), asks))
    assert [len(racer.read("/races")["open"]) for racer in crowd] == [1] * 10


@pytest.mark.sqlite_only
def test_a_search_for_a_deal_ends_when_nobody_waits_for_it(site, ann, bob, time, monkeypatch):
    searches = []

    def search(game, asker):
        searches.append(site.loop.create_future())
        return searches[-1]

    monkeypatch.setattr(site.services.winnable, "take", search)
    bots_win(site, monkeypatch)
    race = race_now(ann)
    race_now(bob)
    ok(ann.post(f"{race}/leave"))
    assert not searches[0].cancelled()
    ok(bob.post(f"{race}/leave"))
    race_now(ann)
    assert [each.cancelled() for each in searches] == [True, False]
    time.passes(GATHERING)
    wait_for(searches[1].cancelled)


@pytest.mark.sqlite_only
def test_a_bots_plan_is_its_rivals_work_and_ends_with_the_race(site, ann, time, monkeypatch):
    plans = []

    def plan(*job, limit, asker):
        plans.append((asker.player, site.loop.create_future()))
        return plans[-1][1]

    monkeypatch.setattr(site.services.bots, "run", plan)
    site.keep_winnable_ready("golf")
    race = race_now(ann)
    time.passes(GATHERING)
    asked_by, answer = wait_for(lambda: plans)[0]
    assert asked_by == ann.read("/account/stake")["id"]
    time.passes(clock.DAY)
    assert ann.read(race)["status"] == "finished"
    wait_for(answer.cancelled)


def test_coming_and_going_uses_up_no_deals(site, ann, time):
    site.keep_winnable_ready("golf")
    for _ in range(3):
        ok(ann.post(f"{race_now(ann)}/leave"))
    race_now(ann)
    assert [race.seed for race in site.rows(races) if race.seed] == [winning_deck("golf")]


@pytest.mark.sqlite_only
def test_a_cold_solver_keeps_no_race_waiting_and_a_real_bot_plays(site, ann, time, monkeypatch):
    monkeypatch.setattr(
        site.services.winnable, "take", lambda game, asker: site.loop.create_future()
    )
    race = race_now(ann, game="klondike")
    time.passes(GATHERING + COUNTDOWN)
    planned(site, ann, race)
    seen = ann.read(race)
    assert (seen["status"], seen["winnable"]) == ("running", False)
    assert not game_in(race, ann)["winnable"]
    bot = seen["players"][1]
    assert (bot["bot"], bot["strength"], bot["name"]) == (True, "beginner", "Beginner bot")
    time.passes(clock.MINUTE)
    assert ann.read(race)["players"][1]["moves"] > bot["moves"]


def test_a_bot_wins_by_the_clock_on_whichever_server_is_up(site, ann, against_a_bot, time):
    race = against_a_bot()
    time.passes(21 * clock.SECOND)
    you, bot = ann.read(race)["players"]
    assert (bot["moves"], bot["leads"], you["leads"]) == (10, True, False)
    assert 0 < bot["progress"] < 1
    time.passes(clock.HOUR)
    with hosting(site.services.settings.database) as restarted:
        result = restarted.visitor().read(race)
    you, bot = result["players"]
    assert (places(result), you["ending"], bot["won"]) == ([2, 1], "race_over", True)
    replayed = ann.reload({"id": bot["game_id"]})
    assert (replayed["status"], replayed["seconds"]) == ("won", 2 * len(WIN))
    assert site.rows(bot_moves) == site.rows(steps) == ann.read("/races/leaderboard")["rows"] == []
    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0


@pytest.mark.sqlite_only
def test_the_stream_shows_a_bots_move_with_nothing_written(site, ann, against_a_bot, time):
    race = against_a_bot()
    time.passes(1700)
    written = site.rows(log), site.rows(games)
    with ann.events(race) as events:
        assert next(events)["players"][1]["moves"] == 0
        time.passes(400)
        assert until(events, lambda seen: seen["players"][1]["moves"])["status"] == "running"
    assert (site.rows(log), site.rows(games)) == written


@pytest.mark.sqlite_only
def test_the_strength_follows_results_and_nobody_waits_for_a_bot(ann, against_a_bot, time):
    met = []
    for wins in (True, True, True, False, False):
        race = against_a_bot()
        time.passes(5 * clock.SECOND)
        ann.play(game_in(race, ann), *(WIN if wins else ["resign"]))
        result = ann.read(race)
        assert (result["status"], result["players"][0]["won"]) == ("finished", wins)
        assert result["result"]["next"]["path"] == "/api/races/quick"
        met.append(result["players"][1]["strength"])
    assert met == ["beginner", "regular", "expert", "expert", "regular"]
    assert ann.read("/races")["played"] == 0


@pytest.mark.sqlite_only
def test_a_lead_left_at_a_dead_end_stands_until_the_bot_passes_it(ann, against_a_bot, time):
    race = against_a_bot()
    ann.play(play_to_a_dead_end(ann, ann.play(game_in(race, ann), "draw", "3D-w")), "resign")
    assert ann.read(race)["status"] == "running"
    time.passes(2 * (len(WIN) - 1) * clock.SECOND)
    result = ann.read(race)
    assert (places(result), result["players"][1]["ending"]) == ([2, 1], "race_over")


def test_a_host_adds_and_removes_bots_which_never_host(site, ann, bob):
    race = open_race(ann)
    ok(ann.post(f"{race}/bots"))
    ok(bob.post(f"{race}/join"))
    refusal(bob.post(f"{race}/bots"), 403, "not_host")
    refusal(ann.post(f"{race}/bots", json={"strength": "perfect"}), 422)
    for _ in range(5):
        seated = ok(ann.post(f"{race}/bots", json={"strength": "beginner"}))["players"]
    assert len({player["name"] for player in seated}) == 8
    refusal(ann.post(f"{race}/bots"), 409, "race_full")
    assert len(ok(ann.post(f"{race}/remove", json={"seat": 7}))["players"]) == 7
    left = ok(ann.post(f"{race}/leave"))["players"]
    assert [player["is_host"] for player in left[:2]] == [False, True]
    assert ok(bob.post(f"{race}/leave"))["players"] == []
    assert len(site.rows(players)) == 2


def test_only_opened_rooms_with_somebody_in_them_are_listed(site, ann, bob, time):
    def listed():
        return [f"/races/{room['id']}" for room in site.visitor().read("/races")["rooms"]]

    private, opened = open_race(ann, bob), open_race(bob, open=True)
    assert listed() == [opened]
    refusal(bob.patch(private, json={"open": True}), 403, "not_host")
    assert ok(ann.patch(private, json={"open": True}))["open"]
    assert listed() == [private, opened]
    site.keep_winnable_ready("golf")
    ok(ann.post(f"{private}/start"))
    assert (listed(), ann.read("/races")["racing"]) == ([opened], 2)
    time.passes(HOST_AWAY)
    assert listed() == []


@pytest.mark.parametrize("strength", Strength)
def test_a_bot_moves_at_a_persons_pace_and_never_peeks(strength):
    golf, deck = game_for("golf"), list(deck_of("52"))
    # The last two cards of the stock change places, which nobody can know before one is drawn.
    swapped = [*deck[:-2], deck[-1], deck[-2]]
    one, other = (
        play_game(golf, print, " ".join(cards), strength, True, 3600) for cards in (deck, swapped)
    )
    unseen = next((i for i, step in enumerate(one) if _draws(one[: i + 1]) == 15), len(one) - 1)
    assert [step.move for step in one[: unseen + 1]] == [step.move for step in other[: unseen + 1]]
    assert unseen > 20
    assert one[-1].status != "playing"
    assert 1000 < one[-1].after / len(one) < 7000


def _draws(steps):
    return sum(step.move == "draw" for step in steps)
