"""Finding players, for an administrator."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection, Select, func, select

from app import clock
from app.db.tables import games, players
from app.errors import NotFound
from app.players.identity import IS_SOMEBODY
from app.players.names import name_key

MOST_FOUND = 20
_GAMES = select(func.count()).where(games.c.player_id == players.c.id).scalar_subquery()
_LISTED = select(
    *players.c["id", "name", "is_admin", "created_at"],
    players.c.password_hash.is_(None).label("is_guest"),
    _GAMES.label("games"),
).where(IS_SOMEBODY)


class ListedPlayer(BaseModel):
    id: int
    name: str
    is_guest: bool
    is_admin: bool
    created_at: datetime
    games: int = Field(description="How many they have been dealt.")


def find_players(connection: Connection, part_of_name: str) -> list[ListedPlayer]:
    """The one who has just that name first, and then the newest."""
    key = name_key(part_of_name)
    best_first = ((players.c.name_key == key).desc(), players.c.id.desc())
    matching = select(players.c.id).where(
        IS_SOMEBODY, players.c.name_key.contains(key, autoescape=True)
    )
    # Chosen first, so that only their games are counted.
    ids = connection.scalars(matching.order_by(*best_first).limit(MOST_FOUND)).all()
    return _listed(connection, _LISTED.where(players.c.id.in_(ids)).order_by(*best_first))


def listed_player(connection: Connection, player_id: int) -> ListedPlayer:
    if found := _listed(connection, _LISTED.where(players.c.id == player_id)):
        return found[0]
    raise NotFound("player")


def _listed(connection: Connection, query: Select[*tuple[object, ...]]) -> list[ListedPlayer]:
    return [
        ListedPlayer.model_validate({**row, "created_at": clock.moment(row["created_at"])})
        for row in connection.execute(query).mappings()
    ]
