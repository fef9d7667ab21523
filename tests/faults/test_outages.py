"""While the database cannot be used, moves get 503; afterwards the same move goes through."""

import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import psycopg
import pytest
from sqlalchemy import text

from app.db import health
from app.db.database import DatabaseUnavailable
from tests.support.client import Client, refusal, until
from tests.support.postgres import running_cluster
from tests.support.server import serving, wait_for
from tests.support.site import hosting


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


def test_sqlite_in_trouble(tmp_path):
    with serving(tmp_path) as server, Client(server.url) as ann:
        for trouble in [locked, absent] + [full_disk] * (sys.platform == "linux"):
            game, logged = ann.play(ann.deal(), "draw"), len(server.log)
            with trouble(server):
                assert_told_to_retry(ann.get(f"{server.url}/healthz"))
                assert_told_to_retry(ann.try_move(game, "draw"))
            assert ann.reload(game) == game
            assert ann.play(game, "draw")["moves"] == 2
            assert "Database unavailable" in server.log[logged:]
        assert "Traceback" not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits")
def test_a_large_export_needs_no_room_on_the_disk(tmp_path):
    with serving(tmp_path) as server, Client(server.url) as ann:
        for _ in range(20):
            ann.play(ann.deal(), "draw")
        with closing(sqlite3.connect(tmp_path / "patience.db")) as connection, connection:
            connection.execute("UPDATE games SET version = 9999")
            more = "INSERT INTO log SELECT number, ?, 'draw', moved_at FROM games"
            connection.executemany(more, [(version,) for version in range(2, 10_000)])
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, 100_000))
        export = ann.get("/account/export").raise_for_status()
    assert (len(export.content) > 2**20, len(export.json()["games"])) == (True, 20)


def is_healthy(site):
    return site.visitor().get(f"{site.url}/healthz").is_success


def test_a_disk_with_room_only_for_the_health_check_is_not_healthy(sqlite_url, monkeypatch):
    def outgrow(connection):
        connection.execute(text("PRAGMA max_page_count=1"))
        connection.execute(text("CREATE TABLE large AS SELECT zeroblob(1000000)"))

    with hosting(sqlite_url) as site:
        with pytest.raises(DatabaseUnavailable):
            site.run(site.database.write(outgrow))
        monkeypatch.setattr(health, "_SECONDS_FULL", 3600)
        assert not is_healthy(site)
        monkeypatch.setattr(health, "_SECONDS_FULL", 0)
        assert is_healthy(site)


def test_a_database_that_turns_read_only_is_unavailable(site, ann):
    """On PostgreSQL such a connection is dropped, since another host may take writes by now."""
    on_sqlite = site.database.file is not None
    game = ann.deal()
    with site.database.writing() as connection:
        read_only = "PRAGMA query_only=1" if on_sqlite else "SET default_transaction_read_only=on"
        connection.execute(text(read_only))
    # The pool's connections take turns.
    wait_for(lambda: ann.get(f"{site.url}/healthz").status_code == 503)
    assert ann.try_move(game, "draw").status_code == (503 if on_sqlite else 200)


@pytest.mark.postgres
def test_of_two_hosts_only_the_primary_is_used(tmp_path):
    with running_cluster() as primary:
        name = primary.new_database().rpartition("/")[2]
        with running_cluster(standby_of=primary) as standby:
            hosts = ",".join(f"127.0.0.1:{one.port}" for one in (primary, standby))
            with (
                serving(tmp_path, database=f"postgresql://postgres@{hosts}/{name}") as server,
                Client(server.url) as ann,
            ):
                game = ann.deal()
                primary.stop()
                for _ in range(3):
                    assert_told_to_retry(ann.try_move(game, "draw"))
                    assert_told_to_retry(ann.get(f"{server.url}/healthz"))
                primary.start()
                game = ann.play(game, "draw")

                with psycopg.connect(f"{standby.address}/{name}", autocommit=True) as copy:
                    wait_for(lambda: copy.execute("SELECT FROM games WHERE version = 1").rowcount)
                primary.stop()
                standby.promote()
                wait_for(lambda: ann.try_move(game, "draw").is_success)
                # A standby is no restored copy.
                server.restart()
                assert (ann.reload(game)["moves"], ann.reload(game)["ranked"]) == (2, True)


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
