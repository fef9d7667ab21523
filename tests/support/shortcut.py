"""Moves that only lead to a position go straight into a server's database.

A request costs several times its move, and a page that follows the game would draw each one.
"""

from contextlib import closing

from app.db.database import Database
from app.play.moving import MoveRequest, make_moves
from app.players.codes import token_hash
from app.rules.moves import parse_action

# The database of each server that was started here, by its port.
DATABASES: dict[int, str] = {}


def store_moves(port: int, token: str, game_id: str, version: int, moves: list[str]) -> int:
    """Gives the game's new version. Followers hear nothing until the next request."""
    requests = [
        MoveRequest(token_hash(token), game_id, parse_action(move), version + made)
        for made, move in enumerate(moves)
    ]
    with closing(Database(DATABASES[port])) as database, database.writing() as connection:
        for result in make_moves(connection, requests):
            if isinstance(result, Exception):
                raise result
    return version + len(moves)
