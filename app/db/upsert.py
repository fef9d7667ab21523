"""INSERT ... ON CONFLICT, which SQLAlchemy spells separately for each database."""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

Row = Mapping[str, object]


def upsert(connection: Connection, table: Table, rows: Sequence[Row]) -> None:
    """Insert whole rows, replacing any that has the same primary key."""
    if rows:
        connection.execute(_statement(connection.dialect.name, table, replace=True), rows)


def insert_if_new(connection: Connection, table: Table, row: Row) -> bool:
    """False when some unique column already has that value."""
    statement = _statement(connection.dialect.name, table, replace=False)
    return connection.execute(statement.returning(*table.primary_key), row).first() is not None


@cache
def _statement(dialect: str, table: Table, replace: bool) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not replace:
        return insert.on_conflict_do_nothing()
    changed = {c.name: insert.excluded[c.name] for c in table.columns if not c.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)
