import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from app.db.database import Database
from app.db.migrate import migrate
from app.db.tables import games, log, metadata
from app.errors import CannotRun
from app.resources import resource_folder
from tests.support.site import hosting

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    with op.batch_alter_table("players", recreate="always") as players:
        players.add_column(sa.Column("motto", sa.Text))
    {then}
"""


def sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def filled_file(sqlite_url, tmp_path):
    with hosting(sqlite_url) as site:
        ann = site.visitor()
        ann.play(ann.deal(), "draw", "draw")
    return tmp_path / "patience.db"


def next_release(tmp_path, file, then=""):
    folder = shutil.copytree(resource_folder("migrations"), tmp_path / "100% migrations")
    ((head,),) = sql(file, "SELECT * FROM alembic_version")
    (folder / "versions" / "next.py").write_text(NEXT_MIGRATION.format(head=head, then=then))
    return folder


def test_the_migrations_build_exactly_the_tables(database_url):
    migrate(database_url)
    with closing(Database(database_url)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_of_a_newer_release_is_refused(database_url):
    with closing(Database(database_url)) as database, database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CannotRun, match="newer release"):
        migrate(database_url)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (None, "not a database"),
        ("CREATE TABLE recipes (name)", "other program"),
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer release"),
    ],
)
def test_a_file_that_is_not_ours_is_left_untouched(tmp_path, statement, cause):
    file = tmp_path / "other.db"
    if statement:
        sql(file, statement)
    else:
        file.write_text("Dear diary, " * 100)
    before = file.read_bytes()
    with pytest.raises(CannotRun, match=cause):
        migrate(f"sqlite:///{file}")
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_an_upgrade_backs_up_first_and_keeps_every_row(filled_file, tmp_path):
    everything = f"SELECT * FROM {games.name}, {log.name}"
    before = sql(filled_file, everything)
    migrate(f"sqlite:///{filled_file}", next_release(tmp_path, filled_file))
    backup = tmp_path / "patience.db.before-9999"
    assert sql(filled_file, everything) == sql(backup, everything) == before != []
    assert sql(filled_file, "SELECT motto FROM players") == [(None,)]
    assert sql(backup, "SELECT * FROM alembic_version") != [("9999",)]


def test_an_upgrade_that_would_orphan_rows_is_rolled_back(filled_file, tmp_path):
    folder = next_release(tmp_path, filled_file, then='op.execute("DELETE FROM players")')
    with pytest.raises(CannotRun, match="rolled back"):
        migrate(f"sqlite:///{filled_file}", folder)
    assert sql(filled_file, "SELECT count(*) FROM players") == [(1,)]


def test_an_upgrade_whose_commit_fails_is_not_logged_as_done(filled_file, tmp_path, caplog):
    refuse_commit = (
        "op.get_bind().connection.set_authorizer(lambda _, what, *__: int(what == 'COMMIT'))"
    )
    folder = next_release(tmp_path, filled_file, then=refuse_commit)
    with caplog.at_level("INFO"), pytest.raises(CannotRun, match="not authorized"):
        migrate(f"sqlite:///{filled_file}", folder)
    assert "Saved a copy" in caplog.text
    assert "Migrated" not in caplog.text
