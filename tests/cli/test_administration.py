import socket
import sqlite3
import sys

import psycopg
import pytest

from app.db.engine import parse_url, postgres_arguments, shown
from app.db.tables import games, metadata, winnable_deals
from app.maintenance.cleanup import clear_away
from tests.support.client import ok, refusal
from tests.support.commands import complaint, patience
from tests.support.mixed_play import play_a_bit_of_everything
from tests.support.site import hosting


def test_serve_refuses_what_cannot_work(tmp_path):
    file = tmp_path / "new.db"
    serve = ("serve", "--port", "0", "--database")
    assert "PostgreSQL" in complaint(*serve, f"sqlite:///{file}", env={"PATIENCE_WORKERS": "2"})
    assert "sqlite:///path" in complaint(*serve, "games.db")
    assert "needs a file" in complaint(*serve, "sqlite://")
    assert "not supported" in complaint(*serve, "mysql://localhost/patience")
    assert "scheme and a host" in complaint(*serve, f"sqlite:///{file}", "--public-url", "cards")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "in use" in complaint("serve", "--port", port, "--database", f"sqlite:///{file}")
    assert not file.exists()
    assert patience("serve", "--port", "many").exit_code == 2


def test_a_database_that_is_down_is_named_without_its_password():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgresql://ann:sesame@127.0.0.1:{unused.getsockname()[1]}/patience"
        said = complaint("rebuild", "--database", url)
        said += complaint("rebuild", "--database", f"{url}?password=sesame&sslpassword=sesame")
    assert said.count("Cannot open the database") == 2
    assert "sesame" not in said


@pytest.mark.parametrize(
    ("places", "host", "port"),
    [
        ("one:5432,two:5433/db", "one,two", "5432,5433"),
        ("one,[::1]:5433/db?sslmode=require", "one,::1", ",5433"),
        ("one,two/db", "one,two", None),
        ("/db?host=one:5432&host=two:5433", "one,two", "5432,5433"),
        ("one:5432/db?application_name=a,b", "one", 5432),
    ],
)
def test_several_hosts_are_taken_in_libpqs_form_too(places, host, port):
    url = parse_url(f"postgresql://ann:open,se/same@{places}")
    given = postgres_arguments(url)
    assert (given["host"], given.get("port"), given["dbname"]) == (host, port, "db")
    assert (given["password"], "same" in shown(url)) == ("open,se/same", False)


def test_without_libpq_sqlite_works_and_postgres_says_what_it_needs(sqlite_url, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert patience("rebuild", "--database", sqlite_url).exit_code == 0
    assert "psycopg[binary]" in complaint("rebuild", "--database", "postgresql:///patience")


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--trusted-proxies", "127.0.0.1,caddy", "'caddy' is neither"),
        ("--trusted-proxies", "10.0.0.0/33", "is neither"),
        ("--trusted-proxies", "*,10.0.0.1", "* alone"),
        ("--timezone", "Europe/Atlantis", "not a time zone"),
        ("--timezone", "Europe", "not a time zone"),
        ("--site-name", " ", "1 to 40"),
        ("--site-name", "x" * 41, "1 to 40"),
    ],
)
def test_a_wrong_setting_is_named(sqlite_url, flag, value, cause):
    assert cause in complaint("serve", "--port", "0", "--database", sqlite_url, flag, value)


def test_a_sqlite_without_returning_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    said = complaint("serve", "--port", "0", "--database", f"sqlite:///{tmp_path / 'new.db'}")
    assert "SQLite 3.35 or newer, and this Python has 3.34.1" in said
    assert list(tmp_path.iterdir()) == []


@pytest.mark.postgres
def test_an_unfit_postgres_database_is_refused_with_the_cure(cluster):
    url = cluster.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE bytes ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
        connection.execute("CREATE USER lodger")
    serve = ("serve", "--port", "0", "--database")
    assert "ENCODING 'UTF8'" in complaint(*serve, f"{url.rpartition('/')[0]}/bytes")
    assert "must own the database" in complaint(*serve, url.replace("postgres@", "lodger@"))


def test_a_backup_holds_the_games_but_not_the_ready_deals(sqlite_url, tmp_path):
    copy = tmp_path / "copy.db"
    with hosting(sqlite_url) as live:
        live.visitor().deal()
        live.keep_winnable_ready("golf")
        assert patience("backup", copy, "--database", sqlite_url).exit_code == 0
        (ready,) = live.rows(winnable_deals)
    assert ready.seed.encode() not in copy.read_bytes()
    with hosting(f"sqlite:///{copy}") as restored:
        assert (len(restored.rows(games)), restored.rows(winnable_deals)) == (1, [])


def test_commands_make_no_database_by_mistake(tmp_path):
    url = f"sqlite:///{tmp_path / 'typo.db'}"
    assert "no database" in complaint("rebuild", "--database", url)
    assert "no database" in complaint("backup", tmp_path / "copy.db", "--database", url)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_never_overwrites_the_database(sqlite_url, tmp_path):
    assert "itself" in complaint("backup", tmp_path / "patience.db", "--database", sqlite_url)
    assert "Cannot write" in complaint("backup", tmp_path / "no" / "x.db", "--database", sqlite_url)


def test_a_player_can_be_renamed_and_removed(site, ann, database_url):
    ann.register("Rude Name")
    ann.play(ann.deal("golf"), "draw", "resign")
    where = {"env": {"PATIENCE_DATABASE": database_url}}
    assert "No player" in complaint("rename-player", "Nobody", "Somebody", **where)
    assert patience("rename-player", "rude name", "Player 7", **where).exit_code == 0
    assert patience("rebuild", **where).stdout == "Replayed 1 games; 0 needed correcting.\n"
    assert patience("remove-player", "Player 7", input="n\n", **where).exit_code == 1
    assert [row["player"] for row in ann.board()] == ["Player 7"]
    assert patience("remove-player", "Player 7", "--yes", **where).exit_code == 0
    assert ann.board() == site.rows(games) == []
    refusal(ann.get("/account"), 401)


@pytest.mark.postgres
def test_sqlite_is_copied_whole_into_postgres(sqlite_url, cluster, time, golf_seed):
    target = cluster.new_database()
    with hosting(sqlite_url) as old:
        ann, _ = play_a_bit_of_everything(old, time)
        unfinished = ann.play(ann.deal(), "draw")
        # As the new server will when it starts.
        old.run(clear_away(old.database))
        assert patience("copy-to-postgres", target, "--database", sqlite_url).exit_code == 0
        with hosting(target) as new:
            for table in metadata.sorted_tables:
                assert set(new.rows(table)) == set(old.rows(table))
            moved = new.visitor(cookies=ann.cookies)
            assert moved.play(unfinished, "undo")["version"] == 2
            ok(new.visitor().post("/games", json={"game": "golf"}), 201)
    assert "already has players" in complaint("copy-to-postgres", target, "--database", sqlite_url)
