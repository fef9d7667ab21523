"""While the database cannot be used, moves get 503; afterwards the same move goes through."""

import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.support.client import Client, refusal, until
from tests.support.postgres import running_cluster
from tests.support.server import serving, wait_for


@contextmanager
def full_disk(server):
    """No file of the server's can grow: the write-ahead log is the largest."""
    size = (server.folder / "patience.db-wal").stat().st_size
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.folder / "patience.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def absent(server):
    file = server.folder / "patience.db"
    elsewhere = file.rename(server.folder / "elsewhere")
    yield
    assert not file.exists()
    elsewhere.rename(file)


def assert_told_to_retry(response):
    refusal(response, 503, "database_unavailable")
    assert int(response.headers["retry-after"]) > 0


@pytest.mark.parametrize("trouble", [locked, absent] + [full_disk] * (sys.platform == "linux"))
def test_sqlite_in_trouble(tmp_path, trouble):
    with serving(tmp_path) as server, Client(server.url) as ann:
        game = ann.play(ann.deal(), "draw")
        with trouble(server):
            assert_told_to_retry(ann.try_move(game, "draw"))
        assert ann.reload(game) == game
        assert ann.play(game, "draw")["moves"] == 2
        assert "Database unavailable" in server.log
        assert "Traceback" not in server.log


@pytest.mark.postgres
def test_postgres_restarts_and_live_events_go_on_across_nodes(tmp_path):
    with running_cluster() as cluster:
        database = cluster.new_database()
        with (
            serving(tmp_path / "a", database=database) as one,
            serving(tmp_path / "b", database=database) as other,
            Client(one.url) as laptop,
        ):
            game = laptop.play(laptop.deal(), "draw")
            with (
                Client(other.url, cookies=laptop.cookies) as phone,
                phone.events(f"/games/{game['id']}") as events,
            ):
                assert next(events) == game
                cluster.stop()
                assert_told_to_retry(laptop.try_move(game, "draw"))
                assert_told_to_retry(laptop.get(f"{one.url}/healthz"))
                cluster.start()
                wait_for(lambda: laptop.try_move(game, "draw").is_success)
                game = until(events, lambda seen: seen["version"] == 2)
                assert laptop.play(game, "draw") == until(events, lambda seen: seen["version"] == 3)
