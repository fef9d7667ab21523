from contextlib import closing
from datetime import date, timedelta
from itertools import pairwise, permutations

import pytest
from sqlalchemy import delete

from app import clock
from app.db import time_zones as stored_zones
from app.db.database import Database
from app.db.tables import time_zones
from app.db.time_zones import choose_zone
from tests.support.commands import complaint, patience
from tests.support.server import wait_for
from tests.support.site import hosting

# The fake time begins at noon of this day, in UTC.
WEDNESDAY = date(2030, 1, 2)


@pytest.fixture(autouse=True)
def back_to_utc():
    yield
    clock.use_zones([(0, "UTC")])


def choose(url, name):
    with closing(Database(url)) as database, database.writing() as connection:
        return choose_zone(connection, name)


def test_a_rebuild_keeps_todays_board_after_midnight_in_paris(database_url, time):
    assert choose(database_url, "Europe/Paris") is None
    time.passes(11 * clock.HOUR + 30 * clock.MINUTE)
    rebuild = ("rebuild", "--database", database_url)
    with hosting(database_url) as site:
        ann = site.visitor()
        ann.play(ann.deal("golf"), "draw", "resign")
        (row,) = ann.board(period="today")
        clock.use_zones([(0, "UTC")])
        assert patience(*rebuild).exit_code == 0
        assert (ann.read("/daily")["day"], ann.board(period="today")) == ("2030-01-03", [row])
        assert "is Europe/Paris, not UTC" in complaint(*rebuild, "--timezone", "UTC")

        # As an upgrade leaves it.
        with site.database.writing() as connection:
            connection.execute(delete(time_zones))
        assert "--timezone" in complaint(*rebuild)
        for flags in (("--timezone", "europe/paris"), ()):
            assert patience(*rebuild, *flags).exit_code == 0
            assert ann.board(period="today") == [row]


def test_a_running_node_follows_a_change_from_the_next_day(database_url, time, monkeypatch):
    monkeypatch.setattr(stored_zones, "READ_EVERY", 20)
    with hosting(database_url) as site:
        ann = site.visitor()
        ann.deal()
        time.passes(13 * clock.HOUR)
        thursday = WEDNESDAY + timedelta(days=1)
        closes = clock.end_of(thursday)
        # There it is still Wednesday. A host may also think again.
        for name in ("Asia/Tokyo", "America/New_York", "America/New_York"):
            assert choose(database_url, name) == closes
        assert [row.name for row in site.rows(time_zones)] == ["UTC", "America/New_York"]
        assert (ann.read("/daily")["day"], clock.zone_name()) == (str(thursday), "UTC")

        clock.use_zones([(0, "UTC")])
        time.passes(clock.DAY)
        wait_for(lambda: clock.zone_name() == "New York time")
        assert ann.read("/daily")["day"] == "2030-01-04"
        assert clock.end_of(clock.today()) == closes + 29 * clock.HOUR


def test_no_change_of_zone_turns_the_date_back_or_moves_a_days_end(time):
    zones = ("UTC", "Europe/Paris", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago")
    moments = range(time.now(), time.now() + 5 * clock.DAY, 15 * clock.MINUTE)
    for old, new in permutations(zones, 2):
        clock.use_zones([(0, old)])
        change = clock.end_of(clock.today())
        before = [clock.day_of(at) for at in moments if at < change]
        clock.use_zones([(0, old), (change, new)])
        days = [clock.day_of(at) for at in moments]
        assert (days[: len(before)], clock.end_of(before[-1])) == (before, change)
        assert all(earlier <= later for earlier, later in pairwise(days))
        for day in set(days):
            assert clock.day_of(clock.end_of(day) - 1) == day < clock.day_of(clock.end_of(day))
