"""Reading and writing rows of the games table."""

from collections.abc import Collection
from dataclasses import fields

from sqlalchemy import ColumnElement, Connection, bindparam, case, select, update

from app.db.database import announce
from app.db.tables import games, racers
from app.play.state import StoredGame
from app.rules.game import Game
from app.rules.options import format_options

FIELDS = [field.name for field in fields(StoredGame) if field.name in games.c]
_SEAT_WON = select(racers.c.won).where(racers.c.game_number == games.c.number).correlate(games)
WON_RACE = case((games.c.race_id.is_not(None), _SEAT_WON.scalar_subquery()))
SELECT_GAMES = select(
    *(games.c[field.name] if field.name in FIELDS else WON_RACE for field in fields(StoredGame))
)
_BY_IDS = SELECT_GAMES.where(games.c.id.in_(bindparam("ids", expanding=True)))
# Always locked in one order, so that two batches cannot deadlock.
_BY_IDS_LOCKED = _BY_IDS.order_by(games.c.number).with_for_update(key_share=True)
_UPDATE = update(games).where(games.c.number == bindparam("which"))


def race_topic(race_id: str) -> str:
    return f"race {race_id}"


def variant_columns(rules: Game) -> dict[str, str]:
    """A game and its options, as every table names them."""
    return {"game": rules.id, "options": format_options(rules.named_options)}


def games_by_id(
    connection: Connection, ids: Collection[str], lock: bool = False
) -> dict[str, StoredGame]:
    rows = connection.execute(_BY_IDS_LOCKED if lock else _BY_IDS, {"ids": list(ids)}).all()
    return {row[1]: StoredGame(*row) for row in rows}


def games_where(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[StoredGame]:
    """Newest first."""
    query = SELECT_GAMES.where(*conditions).order_by(games.c.number.desc()).limit(limit)
    return [StoredGame(*row) for row in connection.execute(query)]


def save(connection: Connection, changed: Collection[StoredGame], *names: str) -> None:
    """Write these fields of these games, and tell whoever is watching."""
    rows = [{"which": game.number} | {n: getattr(game, n) for n in names} for game in changed]
    if rows:
        connection.execute(_UPDATE, rows)
    for game in changed:
        announce(connection, game.topic)
        if game.race_id:
            announce(connection, race_topic(game.race_id))
