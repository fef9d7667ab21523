"""Reading a game's log, and the cached steps that spare a move from replaying it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.db.tables import log, steps
from app.play.stored import StoredGame
from app.rules.history import Entry, Step
from app.rules.packing import pack, unpack

_STEPS = (
    select(steps.c.depth, steps.c.position, steps.c.moves)
    .filter_by(game_number=bindparam("game"))
    .where(steps.c.depth.between(bindparam("first"), bindparam("last")))
    .order_by(steps.c.depth)
)


class Logged(NamedTuple):
    entry: Entry
    at: int


def log_of(connection: Connection, game: StoredGame, up_to: int | None = None) -> list[Logged]:
    """One entry for each version, the deal's first."""
    query = select(log.c.entry, log.c.at).filter_by(game_number=game.number).order_by(log.c.version)
    if up_to is not None:
        query = query.where(log.c.version <= up_to)
    return [Logged(Entry.parse(entry), at) for entry, at in connection.execute(query)]


def log_row(game: StoredGame, version: int, entry: Entry, at: int) -> dict[str, object]:
    return {"game_number": game.number, "version": version, "entry": str(entry), "at": at}


def steps_of(connection: Connection, game: StoredGame, first: int, last: int) -> dict[int, Step]:
    rows = connection.execute(_STEPS, {"game": game.number, "first": first, "last": last})
    return {depth: Step(unpack(game.rules, text), moves) for depth, text, moves in rows}


def step_rows(game: StoredGame, line: Collection[tuple[int, Step]]) -> list[dict[str, object]]:
    return [
        {"game_number": game.number, "depth": depth, "position": pack(position), "moves": moves}
        for depth, (position, moves) in line
    ]
