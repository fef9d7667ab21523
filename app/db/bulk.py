"""Inserting thousands of rows by one statement, from JSON that was made before the transaction.

Row by row, the writer would have to win the interpreter back from other threads after each.
"""

import json
from collections.abc import Iterable, Sequence

from sqlalchemy import JSON, Connection, Table, Text, cast, column, func, literal, select


def pack_rows(rows: Iterable[Sequence[int | str | None]]) -> str:
    return json.dumps(list(rows), separators=(",", ":"))


def insert_packed(connection: Connection, table: Table, parent: int, rows: str) -> None:
    """`parent` goes into the table's first column, and each row fills the others in order."""
    text = literal(rows, Text)
    if connection.dialect.name == "sqlite":
        elements = func.json_each(text)
    else:
        elements = func.json_array_elements(cast(text, JSON))
    row = elements.table_valued(column("value", JSON)).c.value
    fields = (cast(row[at].as_string(), to.type) for at, to in enumerate(list(table.columns)[1:]))
    values = select(literal(parent), *fields)
    connection.execute(table.insert().from_select(table.columns.keys(), values))
