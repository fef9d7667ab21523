"""What a browser needs, to keep its copy of a game up with the server's."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, select

from app.db.tables import games, hints
from app.errors import Conflict
from app.messages import _
from app.offline.games import STORED_STEPS
from app.play.access import find_game
from app.play.log import log_of, steps_of, written_entries
from app.play.nearby_steps import steps_around
from app.play.presenting import present
from app.play.state import StoredGame

_DEAL = (
    *("game", "options", "seed", "rules_version", "autoplay"),
    *("level", "asked_level", "from_link"),
)


def may_be_copied(game: StoredGame) -> bool:
    """Its player knows the deal, and plays it against nobody."""
    return game.seed_known and not (game.ranked or game.contest or game.deal_day)


def whole_game(connection: Connection, game_id: str) -> dict[str, object]:
    """What is `ahead` is an `OfflineGame`, but for the nonce."""
    game = find_game(connection, game_id)
    if not may_be_copied(game):
        raise Conflict("seed_secret", _("This game's deal is secret or shared, so it has no copy."))
    logged = log_of(connection, game, game.version)
    ahead = {name: getattr(game, name) for name in _DEAL} | {
        "log": [str(entry) for entry, _ in logged],
        "times": [at for _, at in logged],
        "hints": [version for version in hints_of(connection, game) if version <= game.version],
    }
    return {"game": present(game), "ahead": ahead, "steps": _nearest_steps(connection, game)}


def latest_move(connection: Connection, game: StoredGame) -> dict[str, object]:
    """With two entries, since the one before may have been amended from another device."""
    return {
        "game": present(game),
        "entries": written_entries(connection, game, game.version, first=game.version - 1),
        # It may have gone on since. Steps name their version.
        "steps": _nearest_steps(connection, find_game(connection, game.id)),
    }


def _nearest_steps(connection: Connection, game: StoredGame) -> dict[str, object]:
    return steps_around(game, partial(steps_of, connection, game), STORED_STEPS)


def versions_of(connection: Connection, player_id: int, ids: Sequence[str]) -> dict[str, int]:
    mine = select(games.c.id, games.c.version).filter_by(player_id=player_id)
    return dict(connection.execute(mine.where(games.c.id.in_(ids))).all())


def hints_of(connection: Connection, game: StoredGame) -> list[int]:
    given = select(hints.c.version).filter_by(game_number=game.number).order_by(hints.c.ordinal)
    return list(connection.scalars(given))
