"""A game's line of play, as the solver wants it: without the branches that were undone."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.errors import Conflict, Forbidden
from app.play.access import own_game
from app.play.log import log_of
from app.play.moving import Stale
from app.play.replay import retrace
from app.play.stored import StoredGame
from app.rules.history import Entry
from app.rules.moves import Command
from app.rules.position import Position


class Station(NamedTuple):
    position: Position
    # The version that made the move which leads here.
    version: int
    entry: Entry


class Line(NamedTuple):
    stations: list[Station]
    # For each version, the index of its station; None if that was later undone for good.
    station_of_version: list[int | None]


def line_of(connection: Connection, game: StoredGame) -> Line:
    stations: list[Station] = []
    visits: list[tuple[int, Station]] = []
    for _, history, entry in retrace(game, log_of(connection, game)):
        if not isinstance(entry.action, Command):
            stations[history.depth :] = [Station(history.position, history.version, entry)]
        visits.append((history.depth, stations[history.depth]))
    del stations[game.depth + 1 :]
    kept = [d if d < len(stations) and stations[d] is station else None for d, station in visits]
    return Line(stations, kept)


def game_open_to_help(
    connection: Connection, game_id: str, player_id: int | None, lock: bool = False
) -> StoredGame:
    game = own_game(connection, game_id, player_id, lock)
    if game.is_contest:
        raise Forbidden("no_help", "Daily deals, challenges and races are played without help.")
    if not game.playing:
        raise Conflict("game_over", "The game is over. Its review shows how it went.")
    return game


def same_game_locked(connection: Connection, asked: StoredGame) -> StoredGame:
    """The game again, once the solver has answered, if it has not moved on meanwhile."""
    game = game_open_to_help(connection, asked.id, asked.player_id, lock=True)
    if game.version != asked.version:
        raise Stale(game)
    return game
