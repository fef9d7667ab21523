"""Earlier releases kept a player's best time by the other clock."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.db.migrate import migrate

DUMP = Path(__file__).parent / "released" / "0001.sql"


@pytest.mark.parametrize(("played", "fastest"), [(81_000, 190_000), (1000, None)])
def test_a_stored_best_time_becomes_the_boards(tmp_path, played, fastest):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(DUMP.read_text())
        connection.execute(
            "UPDATE games SET created_at = finished_at - 190000, millis = ? WHERE status = 'won'",
            [played],
        )
        connection.commit()
        migrate(f"sqlite:///{tmp_path / 'old.db'}")
        bests = connection.execute("SELECT best_millis FROM tallies WHERE won > 0").fetchall()
    assert set(bests) == {(fastest,)}
