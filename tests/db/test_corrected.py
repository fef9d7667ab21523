"""Standings that the first release stored wrongly are corrected when its database is opened."""

from pathlib import Path

import pytest

from app.db.migrate import migrate
from app.db.tables import awards, days_won, games, high_scores, racers, tallies, win_rates
from app.maintenance.rebuilding import rebuild
from tests.support.client import ok
from tests.support.released import released_database
from tests.support.server import secret_seed_of
from tests.support.site import hosting

# Written by that release, which gave Ann a streak of 0 and Bob one of 2, both of them a race that
# both gave up, and Bob first place on a daily board above Ann's win.
DUMP = Path(__file__).parent / "released" / "miscounted" / "0001.sql"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def old_url(request, tmp_path):
    return released_database(DUMP, request, tmp_path)


def test_it_opens_with_the_standings_that_a_rebuild_finds(old_url, time):
    time.passes(10**6)
    migrate(old_url)
    with hosting(old_url) as site:
        ann, bob = site.visitor(), site.visitor()
        ok(ann.sign_in("Ann"))
        ok(bob.sign_in("Bob"))
        stats = [player.read("/stats", game="golf") for player in (ann, bob)]
        assert [(one["streak"], one["best_streak"]) for one in stats] == [(2, 2), (1, 1)]

        board = ann.read("/races/leaderboard")["rows"]
        assert [(row["won"], row["played"]) for row in board] == [(2, 2), (0, 2)]
        races = [ann.read(f"/races/{race['id']}") for race in ann.read("/races")["recent"]]
        assert [[(p["ending"], p["won"]) for p in race["players"]] for race in races] == [
            [("won", True), ("race_over", False)],
            [("time_out", True), ("time_out", False)],
            [("given_up", False), ("given_up", False)],
        ]

        daily = ann.read("/daily/leaderboard", game="klondike")["rows"]
        assert [(row["player"], row["won"]) for row in daily] == [("Ann", True), ("Bob", False)]
        assert ann.read("/daily")["streak"] == 1
        won = ann.read("/awards")
        assert {"first-win", "first-daily"} <= {award["id"] for award in won["awards"]}
        assert won["months"] == [{"month": "2030-01", "days": 1, "trophy": None}]
        todays = [ok(one.post("/daily", json={"game": "klondike"})) for one in (ann, bob)]
        assert [game["id"] for game in todays] == [row["game_id"] for row in daily]
        dealt = ok(site.visitor().post("/daily", json={"game": "klondike"}), 201)
        ok(bob.post("/daily", json={"game": "klondike", "retry": True}), 201)
        assert secret_seed_of(old_url, dealt["id"]) == secret_seed_of(old_url, todays[0]["id"])
        past = ok(bob.post("/daily", json={"game": "golf", "day": "2030-01-01"}), 200)
        assert past["version"] == 1

        tables = (games, racers, tallies, high_scores, win_rates, awards, days_won)
        migrated = [site.rows(table) for table in tables]
        with site.database.writing() as connection:
            assert rebuild(connection).corrected == 0
        assert [site.rows(table) for table in tables] == migrated
