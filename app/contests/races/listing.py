"""What a visitor can join, and how busy the races are."""

from pydantic import BaseModel
from sqlalchemy import Connection, func, select

from app import clock
from app.contests.races.room import HOST_AWAY, Room, rooms_of
from app.db.tables import games, players, racers, races
from app.message_field import MessageText

_ROOMS_SHOWN = 20


class ListedRoom(BaseModel):
    id: str
    game: str
    options: dict[str, str]
    limit_seconds: int
    host: MessageText
    players: int


def listed_rooms(connection: Connection) -> list[ListedRoom]:
    """Open rooms with a free seat and somebody in them. The longest waiting comes first."""
    seats = select(func.count()).where(racers.c.race_id == races.c.id)
    present = seats.join_from(racers, players).where(
        racers.c.seen_at > clock.now() - HOST_AWAY, players.c.bot_strength.is_(None)
    )
    query = (
        select(races.c.id)
        .where(races.c.finished_at.is_(None), races.c.starts_at.is_(None), races.c.listed)
        .where(present.scalar_subquery() > 0, seats.scalar_subquery() < races.c.seats)
        .order_by(races.c.created_at)
        .limit(_ROOMS_SHOWN)
    )
    return [
        ListedRoom(
            id=room.id,
            game=room.game,
            options=dict(room.rules.options),
            limit_seconds=room.limit_seconds,
            host=room.host.own_name,
            players=len(room.racers),
        )
        for room in rooms_of(connection, connection.scalars(query).all())
        if isinstance(room, Room) and room.host
    ]


def people_racing(connection: Connection) -> int:
    # Asked race by race, so that no planner walks the racers of all time.
    playing = (
        select(func.count())
        .join_from(racers, players)
        .join(games, games.c.number == racers.c.game_number)
        .where(racers.c.race_id == races.c.id, games.c.finished_at.is_(None))
        .where(players.c.bot_strength.is_(None), ~players.c.is_program)
    )
    running = (races.c.finished_at.is_(None), races.c.starts_at.is_not(None))
    return sum(
        connection.scalars(select(playing.scalar_subquery()).select_from(races).where(*running))
    )
