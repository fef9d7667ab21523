"""The level that a player's next deal starts from: the one that they last chose."""

from sqlalchemy import Connection, select

from app.db.tables import games
from app.levels import Level
from app.rules.games import GAMES

_LOOKED_AT = 500


def usual_levels(connection: Connection, player_id: int | None) -> dict[str, Level | None]:
    """For each kind of game. None is Random, and somebody who is new to a game starts on Easy."""
    query = (
        select(games.c.game, games.c.asked_level, games.c.winnable)
        .filter_by(player_id=player_id, seed_known=False, contest_id=None, from_link=False)
        .order_by(games.c.number.desc())
        .limit(_LOOKED_AT)
    )
    levels: dict[str, Level | None] = dict.fromkeys(GAMES, Level.EASY)
    for kind, asked, winnable in reversed(connection.execute(query).all()):
        levels[kind] = Level(asked) if asked else Level.MEDIUM if winnable else None
    return levels
