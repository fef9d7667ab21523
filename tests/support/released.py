"""A database as a release left it, from a dump that is named for its schema."""

import shutil
import sqlite3
from contextlib import closing

from sqlalchemy import MetaData, create_engine, insert, select

from app.db.engine import parse_url
from app.db.migrate import migrate
from app.resources import resource_folder


def released_database(dump, request, tmp_path):
    """Its URL. `request.param` is "sqlite" or "postgres"."""
    url = f"sqlite:///{tmp_path / 'old.db'}"
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text())
        # As a served file is. Otherwise it would be taken for a restored copy.
        connection.execute("PRAGMA journal_mode=WAL")
    if request.param == "sqlite":
        return url
    return _copied_to_postgres(url, dump.stem, request.getfixturevalue("cluster"), tmp_path)


def _copied_to_postgres(source_url, revision, cluster, tmp_path):
    folder = shutil.copytree(resource_folder("migrations"), tmp_path / "released")
    for later in sorted(folder.glob("versions/*.py"))[int(revision) :]:
        later.unlink()
    url = cluster.new_database()
    migrate(url, folder)
    old, new, schema = create_engine(source_url), create_engine(parse_url(url)), MetaData()
    with old.connect() as source, new.begin() as target:
        schema.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            if rows := source.execute(select(table)).mappings().all():
                target.execute(table.delete())
                target.execute(insert(table), rows)
        for serial in ("'devices', 'id'", "'players', 'id'", "'games', 'number'"):
            target.exec_driver_sql(f"SELECT setval(pg_get_serial_sequence({serial}), 100)")
    old.dispose()
    new.dispose()
    return url
