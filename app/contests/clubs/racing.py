"""A club's races: ordinary rooms, which only its members see."""

from pydantic import BaseModel
from sqlalchemy import Connection, select

from app.contests.clubs.club import StoredClub
from app.contests.clubs.rounds import hold
from app.contests.races import lobby
from app.contests.races.room import Room, rooms_of
from app.db.tables import races
from app.message_field import MessageText
from app.players.identity import Player
from app.rules.game import Game

# A class of 32, and the teacher who opens the room.
SEATS = 33
_LOOKED_AT = 20


class ClubRace(BaseModel):
    id: str
    game: str
    options: dict[str, str]
    host: MessageText
    players: int
    has_started: bool


def open_club_race(
    connection: Connection, host: Player, club_id: str, rules: Game, limit_seconds: int
) -> Room:
    audience = hold(connection, club_id, host.id).club.audience
    return lobby.open_race(connection, host, rules, limit_seconds, seats=SEATS, audience=audience)


def races_of(connection: Connection, club: StoredClub) -> list[ClubRace]:
    """Those under way, and those where somebody is waiting. The newest first."""
    unfinished = select(races.c.id).filter_by(audience=club.audience, finished_at=None)
    ids = connection.scalars(unfinished.order_by(races.c.created_at.desc()).limit(_LOOKED_AT)).all()
    return [
        ClubRace(
            id=room.id,
            game=room.game,
            options=dict(room.rules.options),
            host=room.host.name,
            players=len(room.racers),
            has_started=room.starts_at is not None,
        )
        for room in (rooms_of(connection, ids) if ids else [])
        if isinstance(room, Room) and room.host
        if room.starts_at or any(not (racer.is_away or racer.is_bot) for racer in room.racers)
    ]
