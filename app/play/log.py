"""Reading a game's log, and the cached steps that spare a move from replaying it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from app.db.bulk import insert_packed, pack_rows
from app.db.tables import log, steps
from app.play.state import StoredGame
from app.rules.history import Entry, History, Status, Step
from app.rules.moves import Command
from app.rules.serialization import pack, unpack

_STEPS = (
    select(steps.c.depth, steps.c.position, steps.c.moves)
    .filter_by(game_number=bindparam("game"))
    .where(steps.c.depth.between(bindparam("first"), bindparam("last")))
    .order_by(steps.c.depth)
)


class Logged(NamedTuple):
    entry: Entry
    at: int


class PackedRows(NamedTuple):
    """A long stretch of a game. Packing it is slow and storing it quick: pack before the write."""

    log: str
    steps: str
    first_depth: int

    @classmethod
    def of(
        cls, entries: Sequence[Entry], times: Sequence[int], history: History, first: int = 0
    ) -> "PackedRows":
        """What the versions from `first` on add, of a whole log that leads to `history`."""
        lowest = _lowest_step_made(entries, first)
        depths = range(lowest, history.height + 1) if history.status is Status.PLAYING else ()
        return cls(
            pack_rows((v, str(entries[v]), times[v]) for v in range(first, len(entries))),
            pack_rows((d, pack(history.line[d].position), history.line[d].moves) for d in depths),
            lowest,
        )

    def store(self, connection: Connection, game: StoredGame) -> None:
        insert_packed(connection, log, game.number, self.log)
        replaced = delete(steps).filter_by(game_number=game.number)
        connection.execute(replaced.where(steps.c.depth >= self.first_depth))
        insert_packed(connection, steps, game.number, self.steps)


def _lowest_step_made(entries: Sequence[Entry], first: int) -> int:
    """Past the end of any line, if the entries from `first` on only undo and redo."""
    depth, lowest = -1, len(entries)
    for version, (action, _) in enumerate(entries):
        depth += -1 if action is Command.UNDO else action is not Command.RESIGN
        if version >= first and not isinstance(action, Command):
            lowest = min(lowest, depth)
    return lowest


def log_of(connection: Connection, game: StoredGame, up_to: int | None = None) -> list[Logged]:
    """One entry for each version, the deal's first."""
    query = select(log.c.entry, log.c.at).filter_by(game_number=game.number).order_by(log.c.version)
    if up_to is not None:
        query = query.where(log.c.version <= up_to)
    return [Logged(Entry.parse(entry), at) for entry, at in connection.execute(query)]


def written_entries(
    connection: Connection, game: StoredGame, last: int, first: int = 0
) -> Sequence[str]:
    """Those of some versions, as text: parsing is the slow part of `log_of`."""
    query = select(log.c.entry).filter_by(game_number=game.number).order_by(log.c.version)
    return connection.scalars(query.where(log.c.version.between(first, last))).all()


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
