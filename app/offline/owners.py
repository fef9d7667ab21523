"""Whose offline games are whose.

A browser stamps each game with its player's key, and only the holder of that key can upload it.
A guest's key goes with their games to the account that they sign in to.
"""

import secrets

from sqlalchemy import Connection, insert, select, update

from app.db.tables import offline_keys
from app.errors import Conflict
from app.messages import _
from app.players.identity import lock_player


def keys_of(connection: Connection, player_id: int) -> list[str]:
    query = select(offline_keys.c.key).filter_by(player_id=player_id).order_by(offline_keys.c.key)
    return list(connection.scalars(query))


def enrol(connection: Connection, player_id: int) -> list[str]:
    """The player's keys, of which there is now at least one."""
    lock_player(connection, player_id)
    if not keys_of(connection, player_id):
        connection.execute(
            insert(offline_keys), {"key": secrets.token_hex(16), "player_id": player_id}
        )
    return keys_of(connection, player_id)


def check_key(connection: Connection, player_id: int, key: str, hold: bool = False) -> None:
    """Refuse a key that is not the player's. With `hold`, other uploads under it wait for ours."""
    theirs = select(offline_keys.c.key).filter_by(key=key, player_id=player_id)
    if connection.scalar(theirs.with_for_update() if hold else theirs) is None:
        raise Conflict("other_player", _("That game is another player's. It waits for them."))


def hand_over_keys(connection: Connection, player_id: int, heir: int) -> None:
    connection.execute(update(offline_keys).filter_by(player_id=player_id).values(player_id=heir))
