"""Copies a whole SQLite database into an empty PostgreSQL one."""

from sqlalchemy import Connection, Table, func, insert, select, text

from app.db.tables import metadata, players
from app.errors import CannotRun

_ROWS_AT_ONCE = 5000


def copy_all(source: Connection, target: Connection) -> dict[str, int]:
    """Both must be migrated. Gives the number of rows of each table."""
    if target.execute(select(players).limit(1)).first():
        raise CannotRun("The PostgreSQL database already has players. Copy into an empty one.")
    return {table.name: _copy_table(source, target, table) for table in metadata.sorted_tables}


def copy_rows(source: Connection, target: Connection, table: Table) -> None:
    streamed = select(table).execution_options(yield_per=_ROWS_AT_ONCE)
    for rows in source.execute(streamed).mappings().partitions():
        target.execute(insert(table), [dict(row) for row in rows])


def _copy_table(source: Connection, target: Connection, table: Table) -> int:
    # A server that has merely been started there will have made winnable deals ready.
    target.execute(table.delete())
    copy_rows(source, target, table)
    if (serial := table.autoincrement_column) is not None:
        sequence = f"pg_get_serial_sequence('{table.name}', '{serial.name}')"
        target.execute(text(f"SELECT setval({sequence}, max({serial.name})) FROM {table.name}"))
    return target.execute(select(func.count()).select_from(table)).scalar_one()
