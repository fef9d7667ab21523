"""Finding players, for an administrator."""

import re
from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, Select, func, select

from app import clock
from app.db.tables import games, players
from app.errors import NotFound
from app.generated_names import name_to_show
from app.message_field import MessageText
from app.players.identity import IS_GUEST, IS_SOMEBODY
from app.players.names import name_key

MOST_FOUND = 20
_GAMES = select(func.count()).where(games.c.player_id == players.c.id).scalar_subquery()
_LISTED = select(
    *players.c["id", "name", "is_admin", "created_at"],
    IS_GUEST,
    _GAMES.label("games"),
).where(IS_SOMEBODY)


class ListedPlayer(BaseModel):
    id: int
    name: MessageText
    is_guest: bool
    is_admin: bool
    created_at: datetime
    games: int = Field(description="How many they have been dealt.")


def find_players(connection: Connection, part_of_name: str) -> list[ListedPlayer]:
    """The one who has just that name first, and then the newest."""
    key = name_key(part_of_name)
    best_first = ((players.c.name_key == key).desc(), players.c.id.desc())

    # Chosen first, so that only their games are counted.
    def ids_where(*conditions: ColumnElement[bool]) -> list[int]:
        matching = select(players.c.id).where(IS_SOMEBODY, *conditions)
        return list(connection.scalars(matching.order_by(*best_first).limit(MOST_FOUND)))

    ids = ids_where(players.c.name_key.contains(key, autoescape=True))
    # A guest's name is stored in English. Only its number is the same in every language.
    if not ids and (number := re.search(r" \d+$", part_of_name.rstrip())):
        ids = ids_where(IS_GUEST, players.c.name.endswith(number[0]))
    return _listed(connection, _LISTED.where(players.c.id.in_(ids)).order_by(*best_first))


def listed_player(connection: Connection, player_id: int) -> ListedPlayer:
    if found := _listed(connection, _LISTED.where(players.c.id == player_id)):
        return found[0]
    raise NotFound("player")


def _listed(connection: Connection, query: Select[*tuple[object, ...]]) -> list[ListedPlayer]:
    return [
        ListedPlayer.model_validate(
            row._asdict()
            | {
                "name": name_to_show(row.name, row.is_guest),
                "created_at": clock.moment(row.created_at),
            }
        )
        for row in connection.execute(query)
    ]
