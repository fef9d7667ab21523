"""Dailies, races and challenges that earlier schemas stored are shown as they were then."""

import json
from pathlib import Path

import pytest

from app import clock
from app.db.migrate import migrate
from app.maintenance.rebuilding import rebuild
from tests.support.client import ok
from tests.support.released import released_database
from tests.support.site import hosting

FOLDER = Path(__file__).parents[1] / "db" / "released" / "contests"


@pytest.fixture(params=["0009", "0015"])
def dump(request):
    return FOLDER / f"{request.param}.sql"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def old_url(request, dump, tmp_path):
    return released_database(dump, request, tmp_path)


def within(old, new):
    """`new` without the fields that were added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: within(old[name], new[name]) for name in old}
    if isinstance(old, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


def assert_as_released(visitors, shown):
    for path, answers in shown["answers"].items():
        for (name, visitor), old in zip(visitors.items(), answers, strict=False):
            answer = visitor.get(path)
            new = answer.status_code if isinstance(old, int) else ok(answer)
            assert within(old, new) == old, (path, name)


def test_every_contest_is_kept_and_goes_on(dump, old_url, time):
    # What that server answered at `now`: for each path, to Ann, Bob, Cat and a stranger.
    shown = json.loads(dump.with_suffix(".json").read_text())
    time.millis = shown["now"]
    migrate(old_url)
    with hosting(old_url) as site:
        ann, bob, cat, stranger = (site.visitor() for _ in range(4))
        visitors = {"Ann": ann, "Bob": bob, "Cat": cat}
        for name, visitor in visitors.items():
            ok(visitor.sign_in(name))
        with site.database.writing() as connection:
            assert rebuild(connection).corrected == 0
        assert_as_released(visitors | {"stranger": stranger}, shown)

        race = shown["running_race"]
        bob.win(bob.reload({"id": bob.read(race)["game_id"]}))
        assert ann.read(race)["result"]["summary"].startswith("Bob won the race.")
        open_daily = ok(ann.post("/daily", json={"game": "golf"}))
        assert ann.play(open_daily, "resign")["seed"] is None
        time.passes(clock.DAY)
        assert stranger.reload(open_daily)["seed"]
