"""A race as racers and spectators see it: progress and scores, never cards."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, bindparam, exists, func, select

from app import clock
from app.contests.races.bots.strength import Strength
from app.contests.races.judging import leaders, results
from app.contests.races.listing import ListedRoom, listed_rooms, people_racing
from app.contests.races.lobby import FEWEST_RACERS, MOST_OPEN_RACES
from app.contests.races.result import RaceResult, rating_note, result_of
from app.contests.races.room import Racer, RaceStatus, Room, progress_in
from app.db.tables import audiences, games, racers, races
from app.message_field import MessageText
from app.play.outcome import Outcome, outcome_of
from app.play.presenting import seconds
from app.play.state import Ending
from app.standings.boards import RACE_BOARD
from app.standings.reading import win_rate_page

Standing = Literal["leading", "tied", "trailing"]

_RECENT_RACES = 20
_IS_MEMBER = exists().where(
    audiences.c.name == races.c.audience, audiences.c.player_id == racers.c.player_id
)
# Every page asks. No race lasts a day, so only the last day's seats are read.
_OPEN_RACES = (
    select(races.c.id, races.c.game, races.c.starts_at)
    .join_from(racers, races)
    .outerjoin(games, games.c.number == racers.c.game_number)
    .where(racers.c.player_id == bindparam("player"), racers.c.seen_at > bindparam("since"))
    .where(races.c.finished_at.is_(None), games.c.finished_at.is_(None))
    .where(races.c.audience.is_(None) | races.c.starts_at.is_not(None) | _IS_MEMBER)
    .order_by(racers.c.seen_at.desc())
    .limit(MOST_OPEN_RACES)
)


class RacePlayer(BaseModel):
    name: MessageText = Field(description="Their nickname, if they gave one.")
    score: int = 0
    status: Literal["waiting", "playing", "won", "lost"] = "waiting"
    place: int | None
    place_now: int | None = Field(default=None, description="As things stand, until it is decided.")
    progress: float = Field(default=0, description="How near a win, from 0 to 1.")
    moves: int = 0
    seconds: float = 0
    is_host: bool
    is_you: bool
    game_id: str | None = Field(default=None, description="Given once the race is over.")
    ending: Ending | None = Field(default=None, description="Why their game ended.")
    outcome: Outcome | None = Field(default=None, description="Null before the start.")
    won: bool = Field(default=False, description="Won the race. First place alone is no win.")
    seat: int = 0
    is_away: bool = Field(default=False, description="Before the start: not heard from lately.")
    bot: bool = Field(default=False, description="One of the server's bots, or a program.")
    strength: Strength | None = Field(default=None, description="For one of the server's bots.")
    has_profile: bool = Field(default=False, description="At /api/players/{name}.")
    leads: bool = Field(default=False, description="Alone in front of those who can still win.")
    rating: int | None = Field(default=None, description="After the race, if that was rated.")
    rating_change: int | None = None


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
    rematch_id: str | None = Field(description="Given only to those who were in the race.")
    open: bool = Field(default=False, description="Listed for anybody to join.")
    can_host: bool = Field(default=False, description="Whether the caller may change the room.")
    seats: int
    members_only: bool = Field(description="Nobody else can see or join it.")
    nickname: str | None = Field(description="The caller's.")
    removable: list[int] = Field(description="The seats that the caller may free.")
    removed: bool = Field(description="Before the start: the host has removed the caller.")
    gathers_until: int | None = Field(
        default=None, description="When a quick race begins its countdown, in ms since 1970."
    )
    winnable: bool = Field(
        default=True, description="False for a quick race that could not wait for a proved deal."
    )
    standing: Standing | None = Field(description="The caller's, while they can still win.")
    result: RaceResult | None = Field(
        description="Once it is decided. It is still `running` while the winner plays on."
    )
    rating_note: MessageText | None = Field(description="Why it moves no rating for the caller.")


class PastRace(BaseModel):
    id: str
    game: str
    finished_at: datetime
    place: int
    players: int
    won: bool = False
    has_winner: bool


class OpenRace(BaseModel):
    """One that the caller is waiting for, or playing in."""

    id: str
    game: str
    has_started: bool


class RaceRecord(BaseModel):
    played: int = Field(description="On the race board.")
    won: int
    recent: list[PastRace]
    open: list[OpenRace] = []
    rooms: list[ListedRoom] = Field(default=[], description="Rooms that anybody can join.")
    racing: int = Field(default=0, description="How many people are racing now.")


class RaceViews:
    """One reading of a race. What all its followers see alike is worked out once."""

    def __init__(self, room: Room) -> None:
        self._room, self._status = room, room.status
        self._host = room.host
        is_open = self._status is RaceStatus.RUNNING and not room.is_decided
        self._leaders = leaders(room) if is_open else []
        self._winnable = all(racer.winnable is not False for racer in room.racers)
        self._players = [self._player(racer) for racer in room.racers]
        if is_open:
            for player, (place, _) in zip(self._players, results(room), strict=True):
                player.place_now = place

    def seen_by(self, viewer: int | None, site: str) -> Race:
        room, mine = self._room, self._room.racer(viewer)
        room.check_visible(viewer)
        players = [
            player.model_copy(update={"is_you": True}) if racer is mine else player
            for racer, player in zip(room.racers, self._players, strict=True)
        ]
        if not room.is_for(viewer):
            players = [p if p.is_you else p.model_copy(update={"game_id": None}) for p in players]
        can_host = room.starts_at is None and room.is_led_by(viewer)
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
            can_start=can_host and len(players) >= FEWEST_RACERS and room.gathers_until is None,
            rematch_id=room.rematch_id if mine else None,
            open=room.listed,
            can_host=can_host,
            seats=room.seats,
            members_only=room.audience is not None,
            nickname=mine.nickname if mine else None,
            removable=[racer.seat for racer in room.removable_by(viewer)],
            removed=viewer in room.removed,
            gathers_until=room.gathers_until,
            winnable=self._winnable,
            standing=self._standing(mine),
            result=result_of(room, mine),
            rating_note=rating_note(room, mine),
        )

    def _standing(self, mine: Racer | None) -> Standing | None:
        if mine is None or mine.gave_up or not self._leaders:
            return None
        if mine not in self._leaders:
            return "trailing"
        return "leading" if len(self._leaders) == 1 else "tied"

    def _player(self, racer: Racer) -> RacePlayer:
        shown: dict[str, object] = {
            "name": racer.name,
            "place": racer.place,
            "is_host": racer is self._host,
            "is_you": False,
            "won": bool(racer.won_race),
            "seat": racer.seat,
            "is_away": self._room.starts_at is None and racer.is_away,
            "bot": racer.is_bot or racer.is_program,
            "strength": racer.bot_strength,
            "has_profile": not (racer.hidden or racer.nickname),
            "leads": self._leaders == [racer],
            "rating": racer.rating,
            "rating_change": racer.rating_change,
        }
        if self._status is not RaceStatus.LOBBY and racer.position:
            shown |= {"score": racer.score, "status": racer.status, "moves": racer.moves}
            shown |= {"ending": racer.ending, "outcome": outcome_of(racer)}
            shown["seconds"] = seconds(racer.millis or 0)
            shown["progress"] = progress_in(self._room.rules, racer.position)
            shown["game_id"] = racer.game_id if self._status is RaceStatus.FINISHED else None
        return RacePlayer.model_validate(shown)


def present_race(room: Room, viewer: int | None, site: str) -> Race:
    return RaceViews(room).seen_by(viewer, site)


def race_record(connection: Connection, player_id: int | None) -> RaceRecord:
    totals = win_rate_page(connection, RACE_BOARD, player_id, size=1).you
    field = racers.alias()
    size = select(func.count()).where(field.c.race_id == races.c.id).scalar_subquery()
    has_winner = exists().where(field.c.race_id == races.c.id, field.c.won)
    query = (
        select(*races.c["id", "game", "finished_at"], *racers.c["place", "won"])
        .add_columns(size.label("size"), has_winner.label("has_winner"))
        .join_from(racers, races)
        .where(racers.c.player_id == player_id, races.c.finished_at.is_not(None))
        .order_by(racers.c.seen_at.desc())
        .limit(_RECENT_RACES)
    )
    recent = [
        PastRace(
            id=row.id,
            game=row.game,
            finished_at=clock.moment(row.finished_at),
            place=row.place,
            # A rival's entry may have been removed since.
            players=max(row.size, row.place),
            won=row.won,
            has_winner=row.has_winner,
        )
        for row in connection.execute(query)
    ]
    played, won = (totals.played, totals.won) if totals else (0, 0)
    return RaceRecord(
        played=played,
        won=won,
        recent=recent,
        open=open_races(connection, player_id),
        rooms=listed_rooms(connection),
        racing=people_racing(connection),
    )


def open_races(connection: Connection, player_id: int | None) -> list[OpenRace]:
    """The one in which the player was last seen comes first."""
    rows = connection.execute(_OPEN_RACES, {"player": player_id, "since": clock.now() - clock.DAY})
    return [OpenRace(id=race, game=game, has_started=bool(start)) for race, game, start in rows]


def latest_open_race(connection: Connection, player_id: int) -> OpenRace | None:
    """One that has started comes before any lobby."""
    return max(open_races(connection, player_id), key=lambda race: race.has_started, default=None)
