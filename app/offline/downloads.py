"""What a browser needs, to keep its copy of a game up with the server's."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from app.db.tables import games, hints, log
from app.errors import Conflict
from app.play.log import log_of
from app.play.state import StoredGame

_DEAL = ("game", "options", "seed", "rules_version", "autoplay", "level", "asked_level")


def may_be_copied(game: StoredGame) -> bool:
    """Its player knows the deal, and plays it against nobody."""
    return game.seed_known and not (game.ranked or game.is_contest or game.past_day)


def copy_of(connection: Connection, game: StoredGame) -> dict[str, object]:
    """An `OfflineGame`, but for the nonce."""
    if not may_be_copied(game):
        raise Conflict("seed_secret", "This game's deal is secret or shared, so it has no copy.")
    logged = log_of(connection, game, game.version)
    return {name: getattr(game, name) for name in _DEAL} | {
        "log": [str(entry) for entry, _ in logged],
        "times": [at for _, at in logged],
        "hints": [version for version in hints_of(connection, game) if version <= game.version],
    }


def last_entries(connection: Connection, game: StoredGame) -> list[str]:
    """Two, since the one before the latest move may have been amended from another device."""
    query = select(log.c.entry).filter_by(game_number=game.number).order_by(log.c.version)
    last_two = log.c.version.between(game.version - 1, game.version)
    return list(connection.scalars(query.where(last_two)))


def versions_of(connection: Connection, player_id: int, ids: Sequence[str]) -> dict[str, int]:
    mine = select(games.c.id, games.c.version).filter_by(player_id=player_id)
    return dict(connection.execute(mine.where(games.c.id.in_(ids))).all())


def hints_of(connection: Connection, game: StoredGame) -> list[int]:
    given = select(hints.c.version).filter_by(game_number=game.number).order_by(hints.c.ordinal)
    return list(connection.scalars(given))
