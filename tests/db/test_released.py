"""A database as each released schema stored it. These files never change."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.db.migrate import migrate
from app.maintenance.rebuilding import rebuild
from tests.support.client import ok
from tests.support.site import hosting

DUMPS = sorted((Path(__file__).parent / "released").glob("*.sql"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_it_opens_whole_and_play_goes_on(dump, tmp_path):
    url = f"sqlite:///{tmp_path / 'old.db'}"
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text())
        (stored,) = connection.execute("SELECT count(*) FROM games").fetchone()
    migrate(url)
    with hosting(url) as site:
        ann = site.visitor()
        ok(ann.sign_in("Ann"))
        assert [row["score"] for row in ann.board() if row["is_you"]] == [37]
        latest = ann.read("/games", status="playing")["games"][0]
        assert ann.play(latest, "undo")["piles"]["w"] == ["8S"]
        with site.database.writing() as connection:
            assert rebuild(connection) == (stored, 0)
