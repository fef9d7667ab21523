"""Inserting thousands of rows by one statement, from JSON that was made before the transaction.

Row by row, the writer would have to win the interpreter back from other threads after each.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache

from sqlalchemy import (
    JSON,
    BigInteger,
    Connection,
    Insert,
    Table,
    Text,
    bindparam,
    cast,
    column,
    func,
    select,
)


def pack_rows(rows: Iterable[Sequence[int | str | None]]) -> str:
    return json.dumps(list(rows), separators=(",", ":"))


def insert_packed(connection: Connection, table: Table, parent: int, rows: str) -> None:
    """`parent` goes into the table's first column, and each row fills the others in order."""
    connection.execute(_statement(connection.dialect.name, table), {"parent": parent, "rows": rows})


@cache
def _statement(dialect: str, table: Table) -> Insert:
    text = bindparam("rows", type_=Text)
    if dialect == "sqlite":
        elements = func.json_each(text)
    else:
        elements = func.json_array_elements(cast(text, JSON))
    row = elements.table_valued(column("value", JSON)).c.value
    fields = (cast(row[at].as_string(), to.type) for at, to in enumerate(list(table.columns)[1:]))
    values = select(bindparam("parent", type_=BigInteger), *fields)
    return table.insert().from_select(table.columns.keys(), values)
