"""Ending a race. Whoever first finds it decided does this: a reader, the winner or the chores."""

from sqlalchemy import Connection, select, update

from app import clock
from app.db.database import Database, announce
from app.db.tables import games, racers, races
from app.play.moving import resign
from app.play.stored import games_by_id, race_topic, save
from app.players.identity import lock_player
from app.races.room import Racer, Room, room_of, rooms_of
from app.rules.history import Status
from app.standings.boards import RACE_BOARD
from app.standings.totals import add_to_win_rates


async def present_room(database: Database, race_id: str) -> Room:
    return await settled(database, await database.read(room_of, race_id))


async def settled(database: Database, room: Room) -> Room:
    return await database.write(settle, room.id) if room.is_due else room


async def settle_overdue_races(database: Database) -> None:
    for room in await database.read(_running_races):
        await settled(database, room)


def settle(connection: Connection, race_id: str) -> Room:
    room = room_of(connection, race_id, lock=True)
    if not room.is_due:
        return room
    played = games_by_id(connection, [r.game_id for r in room.racers if r.game_id], lock=True)
    # Read again, now that no move can slip in.
    room = room_of(connection, race_id)
    now = clock.now()
    end = min(now, room.ends_at or now)
    for game in played.values():
        resign(connection, game, end)
        game.secret_until = end
    save(connection, played.values(), "secret_until")
    for racer in room.racers:
        place = 1 + sum(_standing(other) < _standing(racer) for other in room.racers)
        seat = update(racers).filter_by(race_id=race_id, player_id=racer.player_id)
        connection.execute(seat.values(place=place))
    connection.execute(update(races).filter_by(id=race_id).values(finished_at=end))
    count_races(connection, race_id)
    announce(connection, race_topic(race_id))
    return room_of(connection, race_id)


def count_races(connection: Connection, race_id: str | None = None) -> None:
    """Add one settled race, or all of them, to the racers' records."""
    query = select(racers.c.player_id, racers.c.place, games.c.started_at).join_from(racers, games)
    query = query.where(racers.c.place.is_not(None), games.c.ranked)
    if race_id:
        query = query.where(racers.c.race_id == race_id)
    for player_id, place, started_at in connection.execute(query).all():
        lock_player(connection, player_id)
        # Nobody wins a race by not moving at all.
        won = place == 1 and started_at is not None
        add_to_win_rates(connection, player_id, [RACE_BOARD], played=1, won=won)


def _standing(racer: Racer) -> tuple[int, int]:
    """Lower is better: the first win, then the higher score. Equals share a place."""
    return (0, racer.finished_at or 0) if racer.status == Status.WON else (1, -(racer.score or 0))


def _running_races(connection: Connection) -> list[Room]:
    query = select(races.c.id).where(races.c.finished_at.is_(None), races.c.starts_at < clock.now())
    rooms = rooms_of(connection, connection.scalars(query).all())
    return [room for room in rooms if isinstance(room, Room)]
