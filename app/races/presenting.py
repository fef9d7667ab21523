"""A race as racers and spectators see it: progress and scores, never cards."""

from datetime import datetime
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select

from app import clock
from app.db.tables import racers, races
from app.play.presenting import seconds
from app.races.lobby import FEWEST_RACERS
from app.races.room import Racer, RaceStatus, Room
from app.rules.game import Game
from app.rules.packing import unpack
from app.standings.boards import RACE_BOARD
from app.standings.reading import win_rate_page

_RECENT_RACES = 20


class RacePlayer(BaseModel):
    name: str
    score: int = 0
    status: Literal["waiting", "playing", "won", "lost"] = "waiting"
    place: int | None
    progress: float = Field(default=0, description="How near a win, from 0 to 1.")
    moves: int = 0
    seconds: float = 0
    is_host: bool
    is_you: bool
    game_id: str | None = Field(default=None, description="Given once the race is over.")


class Race(BaseModel):
    id: str
    url: str
    status: RaceStatus = Field(description="Still `lobby` during the countdown.")
    players: list[RacePlayer]
    game_id: str | None = Field(description="The caller's own game, once the race is running.")
    game: str
    options: dict[str, str]
    limit_seconds: int
    starts_at: int | None = Field(description="The end of the countdown, in ms since 1970.")
    ends_at: int | None = Field(description="The time limit, in ms since 1970.")
    can_start: bool = Field(description="Whether the caller may start it now.")
    rematch_id: str | None


class PastRace(BaseModel):
    id: str
    game: str
    finished_at: datetime
    place: int
    players: int


class RaceRecord(BaseModel):
    played: int
    won: int
    recent: list[PastRace]


class RaceViews:
    """One reading of a race. What all its followers see alike is worked out once."""

    def __init__(self, room: Room) -> None:
        self._room, self._status = room, room.status
        self._players = [self._player(racer) for racer in room.racers]

    def seen_by(self, viewer: int | None, site: str) -> Race:
        room, mine = self._room, self._room.racer(viewer)
        players = [
            player.model_copy(update={"is_you": True}) if racer is mine else player
            for racer, player in zip(room.racers, self._players, strict=True)
        ]
        is_ready = room.starts_at is None and len(players) >= FEWEST_RACERS
        return Race(
            id=room.id,
            url=f"{site}/races/{room.id}",
            status=self._status,
            players=players,
            game_id=mine.game_id if mine and self._status is not RaceStatus.LOBBY else None,
            game=room.game,
            options=dict(room.rules.options),
            limit_seconds=room.limit_seconds,
            starts_at=room.starts_at,
            ends_at=room.ends_at,
            can_start=is_ready and room.is_led_by(viewer),
            rematch_id=room.rematch_id,
        )

    def _player(self, racer: Racer) -> RacePlayer:
        shown: dict[str, object] = {
            "name": racer.name,
            "place": racer.place,
            "is_host": racer is self._room.racers[0],
            "is_you": False,
        }
        if self._status is not RaceStatus.LOBBY and racer.position:
            shown |= {"score": racer.score, "status": racer.status, "moves": racer.moves}
            shown["seconds"] = seconds(racer.millis or 0)
            shown["progress"] = _progress(self._room.rules, racer.position)
            shown["game_id"] = racer.game_id if self._status is RaceStatus.FINISHED else None
        return RacePlayer.model_validate(shown)


def present_race(room: Room, viewer: int | None, site: str) -> Race:
    return RaceViews(room).seen_by(viewer, site)


def race_record(connection: Connection, player_id: int | None) -> RaceRecord:
    totals = win_rate_page(connection, RACE_BOARD, player_id, size=1).you
    field = racers.alias()
    size = select(func.count()).where(field.c.race_id == races.c.id).scalar_subquery()
    query = (
        select(races.c.id, races.c.game, races.c.finished_at, racers.c.place, size.label("players"))
        .join_from(racers, races)
        .where(racers.c.player_id == player_id, racers.c.place.is_not(None))
        .order_by(racers.c.seen_at.desc())
        .limit(_RECENT_RACES)
    )
    recent = [
        PastRace.model_validate(row._asdict() | {"finished_at": clock.moment(row.finished_at)})
        for row in connection.execute(query)
    ]
    played, won = (totals.played, totals.won) if totals else (0, 0)
    return RaceRecord(played=played, won=won, recent=recent)


# From one reading of a race to the next, all positions but one are the same.
@lru_cache(maxsize=4096)
def _progress(rules: Game, position: str) -> float:
    return round(rules.progress(unpack(rules, position)), 3)
