"""Which races are rated, and by how much."""

import pytest

from app import clock
from app.contests.races.lobby import COUNTDOWN
from app.contests.races.room import HOST_AWAY
from app.db.tables import racers, ratings, win_rates
from app.maintenance.rebuilding import rebuild
from tests.support.client import PASSWORD, ok
from tests.support.pages import text_of
from tests.support.racing import bots_win, game_in, open_race


@pytest.fixture
def people(site):
    visitors = [site.visitor() for _ in range(3)]
    for visitor, name in zip(visitors, ("Ann", "Bob", "Cat"), strict=True):
        visitor.register(name)
    return visitors


@pytest.fixture
def run(site, time, monkeypatch):
    """A race in which only the host moves. Gives each racer's change of rating."""
    bots_win(site, monkeypatch, seconds_a_move=200)

    def run_race(host, *rivals, moves=("draw", "3D-w"), limit=300, bot=False, away=()):
        site.keep_winnable_ready("golf")
        race = open_race(host, *rivals, limit_seconds=limit)
        if bot:
            ok(host.post(f"{race}/bots"))
        time.passes(HOST_AWAY)
        for racer in {host, *rivals} - set(away):
            ok(racer.post(f"{race}/join"))
        ok(host.post(f"{race}/start"))
        time.passes(COUNTDOWN)
        for latecomer in away:
            ok(latecomer.post(f"{race}/join"))
        host.play(game_in(race, host), *moves)
        time.passes(clock.HOUR)
        return [player["rating_change"] for player in host.read(race)["players"]]

    return run_race


def rating_of(viewer, name):
    return viewer.read(f"/players/{name}")["ratings"].get("golf")


def why_unrated(racer):
    """Of their latest race, as its room and the table's dialog say it."""
    race = f"/races/{racer.read('/games')['games'][0]['race_id']}"
    note = racer.read(race)["rating_note"]
    assert (note or "") in text_of(racer, race)
    return note


def assert_rebuilt_alike(site):
    kept = [site.rows(table) for table in (ratings, racers, win_rates)]
    with site.database.writing() as connection:
        rebuild(connection)
    assert [site.rows(table) for table in (ratings, racers, win_rates)] == kept


@pytest.mark.sqlite_only
def test_the_same_rival_gains_less_and_less_and_a_new_one_more(site, people, run):
    ann, bob, cat = people
    first = run(ann, bob)
    assert first[0] == -first[1] > 0
    assert rating_of(cat, "Ann") == {"rating": 1500 + first[0], "races": 1, "provisional": True}
    gains = [first[0], *(run(ann, bob)[0] for _ in range(4))]
    assert gains == sorted(set(gains), reverse=True)
    assert gains[-1] < gains[0] / 5
    assert not rating_of(cat, "Ann")["provisional"]
    assert run(ann, cat)[0] > 3 * gains[-1]

    game = bob.read("/games")["games"][0]
    shown = bob.read(f"/games/{game['id']}/result")["rating"]
    assert (shown["rating"], shown["change"] < 0) == (rating_of(cat, "Bob")["rating"], True)
    run(cat, ann, bob)
    ok(bob.request("DELETE", "/account", json={"password": PASSWORD}), 204)
    assert_rebuilt_alike(site)


@pytest.mark.sqlite_only
def test_only_long_races_between_accounts_that_somebody_won_are_rated(site, people, run):
    ann, bob, program = people
    guest = site.visitor()

    def on_the_board():
        return {row["player"]: row["played"] for row in ann.read("/races/leaderboard")["rows"]}

    ok(program.post("/account/program", json={"password": PASSWORD}))
    assert run(ann, bob, moves=["draw", "3D-w", "resign"]) == [None] * 2
    assert why_unrated(ann) == "A race that nobody wins is not rated."
    assert run(ann, bob, bot=True) == run(ann, bob, program) == [None] * 3
    assert "with a bot or a program" in why_unrated(ann)
    assert on_the_board() == {}
    assert run(ann, bob, limit=299) == run(ann, guest) == [None] * 2
    assert "under five minutes" in why_unrated(bob)
    assert "fewer than two players with an account" in why_unrated(ann)
    assert (on_the_board()["Ann"], rating_of(ann, "Ann")) == (2, None)
    won, unrated, lost = run(ann, guest, bob)
    assert (won > 0 > lost, unrated) == (True, None)
    assert (why_unrated(ann), why_unrated(guest)) == (
        None,
        "You are not rated, as you raced as a guest.",
    )

    guest.register("Dan")
    ok(bob.post("/account/program", json={"password": PASSWORD}))
    assert_rebuilt_alike(site)
    assert (rating_of(ann, "Dan"), on_the_board()) == (None, {"Ann": 3, "Dan": 2})


def test_one_who_was_away_at_the_start_and_never_moved_is_not_rated(site, people, run):
    ann, bob, cat = people
    assert run(ann, bob, away=[bob]) == [None, None]
    assert why_unrated(bob) == "You are not rated, as you were away at the start and never moved."
    assert "every rival was away at the start" in why_unrated(ann)
    won, absent, lost = run(ann, bob, cat, away=[ann, bob])
    assert (won, absent, rating_of(ann, "Bob")) == (-lost, None, None)
    assert won > 0
    assert_rebuilt_alike(site)
