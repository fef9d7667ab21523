"""Races that were over under earlier rules keep their results and ratings."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.db.migrate import migrate
from app.maintenance.rebuilding import rebuild
from tests.support.site import hosting

DUMP = Path(__file__).parents[1] / "db" / "released" / "races" / "0009.sql"
# Ann's seat, then Bob's, as that release showed them.
AS_RELEASED = {
    # Ann gave up in the lead, and Bob played to the end.
    "g7zmw3aehq4uwz": [(1, "given_up", None), (2, "time_out", None)],
    # Bob was away, and never moved.
    "m4zgqdrjncsyqp": [(1, "won_race", 1579), (2, "time_out", 1421)],
    "92k822mdd352ag": [(1, "won_race", 1619), (2, "time_out", 1381)],
    # Bob gave up, and then Ann, who was ahead.
    "a2fmbei7snnt3c": [(1, "given_up", None), (2, "given_up", None)],
}


def assert_as_released(visitor):
    for race_id, seats in AS_RELEASED.items():
        race = visitor.read(f"/races/{race_id}")
        assert [(p["place"], p["outcome"], p["rating"]) for p in race["players"]] == seats
        assert race["result"]["summary"] == f"{'Ann' if seats[0][2] else 'Nobody'} won the race."
    profile = visitor.read("/players/Ann")
    assert profile["races"] == {"played": 2, "won": 2}
    assert profile["ratings"]["golf"]["rating"] == 1619


def test_an_upgrade_and_a_rebuild_judge_no_race_again(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(DUMP.read_text())
    url = f"sqlite:///{tmp_path / 'old.db'}"
    migrate(url)
    with hosting(url) as site:
        assert_as_released(site.visitor())
        with site.database.writing() as connection:
            assert rebuild(connection).corrected == 0
        assert_as_released(site.visitor())
