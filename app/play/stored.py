"""Reading and writing rows of the games table."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, exists, select, update

from app.db.database import announce
from app.db.tables import contests, games, racers
from app.play.contest import Contest
from app.play.state import StoredGame
from app.rules.game import Game
from app.rules.options import format_options

_FIELDS = [field.name for field in fields(StoredGame) if field.name in games.c]
CONTEST_COLUMNS = [contests.c[name] for name in Contest._fields]
GAMES_AND_CONTESTS = games.outerjoin(contests)
_SEAT_WON = select(racers.c.won).where(racers.c.game_number == games.c.number).correlate(games)
WON_RACE = case((contests.c.live, _SEAT_WON.scalar_subquery()))
_OWN_COLUMNS = [*(games.c[name] for name in _FIELDS), WON_RACE]
SELECT_GAMES = select(*_OWN_COLUMNS, *CONTEST_COLUMNS).select_from(GAMES_AND_CONTESTS)
_BY_IDS = SELECT_GAMES.where(games.c.id.in_(bindparam("ids", expanding=True)))
# Always locked in one order, so that two batches cannot deadlock.
_BY_IDS_LOCKED = _BY_IDS.order_by(games.c.number).with_for_update(key_share=True, of=games)
_UPDATE = update(games).where(games.c.number == bindparam("which"))


def game_from(row: Sequence[Any]) -> StoredGame:
    """A row of `SELECT_GAMES`."""
    split = len(_OWN_COLUMNS)
    game = StoredGame(*row[:split])
    if row[split] is not None:
        game.contest = Contest(*row[split:])
    return game


def row_of(game: StoredGame) -> dict[str, object]:
    own = {name: getattr(game, name) for name in _FIELDS}
    return own | {"contest_id": game.contest.id if game.contest else None}


def in_contest(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """For any statement on games, with or without the join: the game has such a contest."""
    return exists().where(contests.c.id == games.c.contest_id, *conditions).correlate(games)


def variant_columns(rules: Game) -> dict[str, str]:
    """A game and its options, as every table names them."""
    return {"game": rules.id, "options": format_options(rules.named_options)}


def games_by_id(
    connection: Connection, ids: Collection[str], lock: bool = False
) -> dict[str, StoredGame]:
    rows = connection.execute(_BY_IDS_LOCKED if lock else _BY_IDS, {"ids": list(ids)}).all()
    return {row[1]: game_from(row) for row in rows}


def games_where(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[StoredGame]:
    """Newest first."""
    query = SELECT_GAMES.where(*conditions).order_by(games.c.number.desc()).limit(limit)
    return [game_from(row) for row in connection.execute(query)]


def save(connection: Connection, changed: Collection[StoredGame], *names: str) -> None:
    """Write these fields of these games, and tell whoever is watching."""
    rows = [{"which": game.number} | {n: getattr(game, n) for n in names} for game in changed]
    if rows:
        connection.execute(_UPDATE, rows)
    for game in changed:
        announce(connection, game.topic)
        if game.contest and game.contest.live:
            announce(connection, game.contest.id)
