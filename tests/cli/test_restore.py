"""Backups, and every way of putting one back: nothing is lost, mixed or won with a known deal."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import update

from app import clock
from app.db.migrate import migrate
from app.db.tables import games, races, winnable_deals
from app.errors import CannotRun
from app.resources import resource_folder
from tests.support.client import Client, ok
from tests.support.commands import complaint, patience
from tests.support.racing import game_in, open_race
from tests.support.server import serving
from tests.support.site import hosting
from tests.support.wins import known_win

FIRST_RELEASE = Path(__file__).parents[1] / "db" / "released" / "0001.sql"


def sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def back_up(url, file):
    assert patience("backup", file, "--database", url).exit_code == 0
    return file


def games_in(file):
    migrate(f"sqlite:///{file}")
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0]


def test_a_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces(tmp_path):
    file, backup = tmp_path / "patience.db", tmp_path / "monday.db"
    with serving(tmp_path) as server, Client(server.url) as ann:
        restore = ("restore", backup, "--database", server.database)
        ann.deal()
        back_up(server.database, backup)
        later = ann.deal()
        assert "Stop the server first" in complaint(*restore)
        ann.play(later, "draw")
        # The second game is in the write-ahead log alone.
        server.stop(signal.SIGKILL)

    by_hand = shutil.copytree(tmp_path, tmp_path / "by hand")
    shutil.copy(backup, by_hand / "patience.db")
    before, url = contents(by_hand), f"sqlite:///{by_hand / 'patience.db'}"
    for command in (("serve", "--port", 0), ("rebuild",), ("backup", tmp_path / "mixed.db")):
        assert "patience.db-wal holds" in complaint(*command, "--database", url)
    assert contents(by_hand) == before
    assert patience("restore", backup, "--database", url).exit_code == 0
    assert games_in(by_hand / "patience.db") == 1
    assert contents(by_hand)["patience.db.replaced-1-wal"] == before["patience.db-wal"]

    for number in (1, 2):
        assert f"patience.db.replaced-{number}\n" in patience(*restore).stdout
    assert (games_in(file), games_in(f"{file}.replaced-1")) == (1, 2)


def test_a_log_without_its_database_is_not_thrown_away(tmp_path):
    (tmp_path / "patience.db-wal").write_text("the latest games")
    with pytest.raises(CannotRun, match="no longer at"):
        migrate(f"sqlite:///{tmp_path / 'patience.db'}")
    assert contents(tmp_path) == {"patience.db-wal": b"the latest games"}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("DROP TABLE log", "not a backup of Patience"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        (
            "PRAGMA writable_schema=ON; DELETE FROM sqlite_master WHERE name LIKE 'ix_games%'",
            "is damaged",
        ),
        (None, "malformed"),
    ],
)
def test_only_a_whole_backup_of_ours_is_restored(sqlite_url, tmp_path, script, cause):
    backup = back_up(sqlite_url, tmp_path / "copy.db")
    if script:
        sql(backup, script)
    else:
        backup.write_bytes(backup.read_bytes()[:50_000])
    before = contents(tmp_path)
    assert cause in complaint("restore", backup, "--database", sqlite_url)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("there", [None, b"ruined" * 1000])
def test_an_old_backup_takes_the_place_of_a_lost_or_ruined_database(tmp_path, there):
    file, backup = tmp_path / "data" / "patience.db", tmp_path / "old.db"
    sql(backup, FIRST_RELEASE.read_text())
    if there:
        file.parent.mkdir()
        file.write_bytes(there)
    assert patience("restore", backup, "--database", f"sqlite:///{file}").exit_code == 0
    assert contents(file.parent).get("patience.db.replaced-1") == there
    assert games_in(file) == games_in(backup) > 0


def test_a_backup_replaces_only_a_backup(sqlite_url, tmp_path):
    (tmp_path / "diary").write_text("Dear diary")
    sql(tmp_path / "recipes", "CREATE TABLE alembic_version (version_num)")
    migrate(f"sqlite:///{back_up(sqlite_url, tmp_path / 'served')}")
    (tmp_path / "folder").mkdir()
    before = contents(tmp_path)
    for name in ("diary", "recipes", "served", "folder"):
        assert "not a backup" in complaint("backup", tmp_path / name, "--database", sqlite_url)
    assert contents(tmp_path) == before
    (tmp_path / "empty").touch()
    back_up(sqlite_url, back_up(sqlite_url, tmp_path / "empty"))


def test_a_kill_during_the_copy_before_an_upgrade_leaves_nothing_for_long(tmp_path):
    file = tmp_path / "patience.db"
    sql(file, FIRST_RELEASE.read_text())
    dying = "import os; from app.db.migrate import migrate; os.fsync = os._exit; migrate(%r)"
    subprocess.run([sys.executable, "-c", dying % f"sqlite:///{file}"], check=False)
    assert len(list(tmp_path.glob("patience.db.before-*.partial-*"))) == 1
    migrate(f"sqlite:///{file}")
    head = max(resource_folder("migrations").glob("versions/*.py")).name[:4]
    assert sorted(tmp_path.iterdir()) == [file, tmp_path / f"patience.db.before-{head}"]


@pytest.fixture(params=["restore", "by hand", pytest.param("pg_dump", marks=pytest.mark.postgres)])
def copying(request, tmp_path):
    """A database, and a function that gives the URL of a restored copy of it."""
    if request.param == "pg_dump":
        url, cluster = map(request.getfixturevalue, ("postgres_url", "cluster"))
        return url, lambda: cluster.dump_and_restore(url)
    url, restored = request.getfixturevalue("sqlite_url"), tmp_path / "restored.db"

    def copy():
        if request.param == "by hand":
            back_up(url, restored)
        else:
            # Any consistent copy will do, not only a backup.
            patience("restore", tmp_path / "patience.db", "--database", f"sqlite:///{restored}")
        return f"sqlite:///{restored}"

    return url, copy


def test_games_whose_deal_may_be_known_by_now_go_on_unranked(copying, time, golf_seed):
    def daily():
        return ok(ann.post("/daily", json={"game": "golf"}), 201)

    url, restored_copy = copying
    with hosting(url) as site:
        ann = site.visitor()
        site.keep_winnable_ready("golf")
        yesterdays = daily()
        time.passes(clock.DAY)
        site.keep_winnable_ready("golf")
        todays, won, begun = daily(), ann.win(ann.deal("golf")), ann.play(ann.deal("golf"), "draw")
        open_race(ann)
        site.keep_winnable_ready("golf")
        with site.database.writing() as connection:
            connection.execute(update(races).values(seed=golf_seed))
    migrate(url)
    with hosting(url) as restarted:
        assert all(game.ranked for game in restarted.rows(games))

    migrate(url := restored_copy())
    with hosting(url) as site:
        ann = site.visitor(cookies=ann.cookies)
        ranked = [ann.reload(game)["ranked"] for game in (yesterdays, todays, won, begun)]
        assert ranked == [False, True, True, False]
        assert ann.play(begun, "draw")["moves"] == 2
        assert (site.rows(winnable_deals), site.rows(races)[0].seed) == ([], None)
        fresh = ann.deal()
        migrate(url)
        assert ann.reload(fresh)["ranked"]


def test_a_race_that_was_won_before_the_backup_stays_on_the_board(sqlite_url, tmp_path, time):
    with hosting(sqlite_url) as site:
        ann, bob = site.visitor(), site.visitor()
        site.keep_winnable_ready("golf")
        ok(ann.post(f"{(race := open_race(ann, bob))}/start"))
        time.passes(5 * clock.SECOND)
        ann.play(game_in(race, ann), *known_win("golf")[1][:8])
        bob.play(game_in(race, bob), "resign")
        board = ann.read("/races/leaderboard")["rows"]
        assert (ann.read(race)["status"], len(board)) == ("running", 2)
    url = f"sqlite:///{back_up(sqlite_url, tmp_path / 'restored.db')}"
    assert patience("rebuild", "--database", url).exit_code == 0
    with hosting(url) as site:
        assert site.visitor(cookies=ann.cookies).read("/races/leaderboard")["rows"] == board
