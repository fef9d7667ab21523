"""A race and its racers as stored. Its status follows from the clock, so no timer is needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Connection, bindparam, func, select

from app import clock
from app.db.tables import bot_moves, games, players, race_removals, racers, races
from app.errors import NotFound
from app.generated_names import name_to_show
from app.ids import checked_id
from app.play.audiences import members_of
from app.play.contest import EVERYBODY, Contest
from app.play.kinds import Kind
from app.play.state import Ending, StoredGame
from app.players.identity import IS_GUEST
from app.players.names import name_key
from app.rules.game import Game
from app.rules.games import stored_game
from app.rules.history import Status
from app.rules.serialization import unpack

# A racer not heard from for this long is away. If that is the host, any racer may start.
HOST_AWAY = 45 * clock.SECOND
USUAL_SEATS = 8


def race_topic(race_id: str) -> str:
    """It is also the id of the race's contest."""
    return f"race {race_id}"


def race_of(game: StoredGame) -> str | None:
    return game.contest.subject if game.contest and game.contest.kind == Kind.RACE else None


class RaceStatus(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"


class Racer(NamedTuple):
    player_id: int
    seat: int
    seen_at: int
    place: int | None
    own_name: str
    # The rest are None until the race is started.
    game_id: str | None
    status: str | None
    score: int | None
    moves: int | None
    millis: int | None
    finished_at: int | None
    position: str | None
    ending: str | None = None
    started_at: int | None = None
    # None until the race is decided.
    won_race: bool | None = None
    rating: int | None = None
    rating_change: int | None = None
    bot_strength: str | None = None
    is_program: bool = False
    hidden: bool = False
    winnable: bool | None = None
    game_number: int | None = None
    nickname: str | None = None
    # For a bot in play.
    moves_next_at: int | None = None

    @property
    def name(self) -> str:
        return self.nickname or self.own_name

    @property
    def is_bot(self) -> bool:
        return self.bot_strength is not None

    @property
    def is_unspent(self) -> bool:
        return self.game_id is None

    @property
    def has_moved(self) -> bool:
        return self.started_at is not None

    @property
    def gave_up(self) -> bool:
        return self.ending == Ending.GIVEN_UP

    @property
    def played_to_the_end(self) -> bool:
        return self.has_moved and not self.gave_up

    @property
    def is_away(self) -> bool:
        return not self.is_bot and self.seen_at + HOST_AWAY <= clock.now()


class Waiter(NamedTuple):
    player_id: int
    name: str
    seen_at: int


@dataclass
class Room:
    id: str
    game: str
    options: str
    limit_seconds: int
    created_at: int
    starts_at: int | None
    finished_at: int | None
    rematch_id: str | None
    # By seat.
    racers: list[Racer]
    listed: bool = False
    gathers_until: int | None = None
    seed: str | None = None
    ranked: bool = False
    seats: int = USUAL_SEATS
    audience: str | None = None
    # Those of its audience, with their nicknames there.
    members: dict[int, str | None] = field(default_factory=dict)
    # Whom its host has removed. Read only before the start, or with a lock.
    removed: set[int] = field(default_factory=set)
    # The people who are present in its rematch, until that starts.
    waiting_for_rematch: list[Waiter] = field(default_factory=list)

    @property
    def rules(self) -> Game:
        return stored_game(self.game, self.options)

    @property
    def ends_at(self) -> int | None:
        return None if self.starts_at is None else self.starts_at + self.limit_seconds * 1000

    @property
    def contest(self) -> Contest:
        """Its terms at the start."""
        return Contest(
            race_topic(self.id),
            Kind.RACE,
            self.id,
            audience=self.audience or EVERYBODY,
            opens_at=self.starts_at,
            closes_at=self.ends_at,
            secret_until=self.ends_at,
            stops_play=True,
            live=True,
            one_try=True,
        )

    @property
    def status(self) -> RaceStatus:
        if self.finished_at is not None:
            return RaceStatus.FINISHED
        is_running = self.starts_at is not None and self.starts_at <= clock.now()
        return RaceStatus.RUNNING if is_running else RaceStatus.LOBBY

    @property
    def is_decided(self) -> bool:
        """Whether its result is stored. That can be before its end, while the winner plays on."""
        return self.finished_at is not None or any(racer.place for racer in self.racers)

    @property
    def winners(self) -> list[Racer]:
        """Two only if they won the deal at the same moment."""
        return [racer for racer in self.racers if racer.won_race]

    @property
    def has_gathered(self) -> bool:
        """Whether it is a quick race that should have been started."""
        is_waiting = self.gathers_until is not None and self.starts_at is None and bool(self.racers)
        return is_waiting and (self.gathers_until or 0) <= clock.now()

    @property
    def next_change(self) -> int | None:
        """When the race will next look different though nobody does a thing."""
        waits_end = [one.seen_at + HOST_AWAY for one in self.waiting_for_rematch]
        if self.finished_at is not None:
            return min(waits_end, default=None)
        if self.status is RaceStatus.RUNNING:
            bots_move = [racer.moves_next_at for racer in self.racers]
            return min(filter(None, [self.ends_at, *bots_move, *waits_end]))
        if self.starts_at is not None:
            return self.starts_at
        if self.gathers_until is not None and self.racers:
            return self.gathers_until
        present = (racer for racer in self.racers if not (racer.is_bot or racer.is_away))
        return min((racer.seen_at + HOST_AWAY for racer in present), default=None)

    @property
    def host(self) -> Racer | None:
        return next((racer for racer in self.racers if not racer.is_bot), None)

    @property
    def host_is_away(self) -> bool:
        return self.host is None or self.host.is_away

    @property
    def is_full(self) -> bool:
        return len(self.racers) >= self.seats

    @property
    def free_seat(self) -> int:
        return self.racers[-1].seat + 1 if self.racers else 0

    def was_absent(self, racer: Racer) -> bool:
        """Away at the start, and never moved."""
        return not racer.has_moved and racer.seen_at + HOST_AWAY <= (self.starts_at or 0)

    def racer(self, player_id: int | None) -> Racer | None:
        return next((racer for racer in self.racers if racer.player_id == player_id), None)

    def is_led_by(self, player_id: int | None) -> bool:
        racer = self.racer(player_id)
        return racer is not None and (racer is self.host or self.host_is_away)

    def is_owned_by(self, player_id: int | None) -> bool:
        """Not by one who stands in for the host, nor by the first to ask for a quick race."""
        is_host = self.host is not None and self.host.player_id == player_id
        return is_host and self.gathers_until is None

    def removable_by(self, player_id: int | None) -> list[Racer]:
        if self.starts_at is not None or not self.is_led_by(player_id):
            return []
        others = [racer for racer in self.racers if racer.player_id != player_id]
        if self.is_owned_by(player_id):
            return others
        return [racer for racer in others if racer.is_bot or racer.is_away]

    def is_for(self, player_id: int | None) -> bool:
        return self.audience is None or player_id in self.members

    def check_visible(self, player_id: int | None) -> None:
        """One who has left its audience still finds the races that they played in."""
        if not (self.is_for(player_id) or (self.starts_at and self.racer(player_id))):
            raise NotFound("race")

    def has_another_called(self, name: str, player_id: int | None) -> bool:
        others = (racer for racer in self.racers if racer.player_id != player_id)
        return name_key(name) in {name_key(racer.name) for racer in others}


# From one reading of a race to the next, all positions but one are the same.
@lru_cache(maxsize=4096)
def progress_in(rules: Game, position: str) -> float:
    return round(rules.progress(unpack(rules, position)), 3)


_IDS: BindParameter[list[str]] = bindparam("ids", expanding=True)
_RACES = select(races).where(races.c.id.in_(_IDS))
_RACERS = (
    select(
        *racers.c["race_id", "player_id", "seat", "seen_at", "place"],
        players.c.name,
        *games.c["id", "status", "score", "moves", "millis", "finished_at", "position"],
        *games.c["ending", "started_at"],
        *racers.c["won", "rating", "rating_change"],
        *players.c["bot_strength", "is_program", "hidden"],
        *games.c["winnable", "number"],
        racers.c.nickname,
        IS_GUEST,
    )
    .join_from(racers, players)
    .outerjoin(games, games.c.number == racers.c.game_number)
    .where(racers.c.race_id.in_(_IDS))
    .order_by(racers.c.seat)
)
_REMOVED = select(race_removals).where(race_removals.c.race_id.in_(_IDS))

_WAITERS = (
    select(*racers.c["race_id", "player_id", "nickname", "seen_at"], players.c.name, IS_GUEST)
    .join_from(racers, players)
    .join(races, races.c.id == racers.c.race_id)
    .where(races.c.id.in_(_IDS), races.c.starts_at.is_(None), players.c.bot_strength.is_(None))
    .where(racers.c.seen_at > bindparam("since"))
    .order_by(racers.c.seat)
)
_ITS_MOVES = bot_moves.c.game_number == games.c.number
_MADE_AT = select(func.max(bot_moves.c.at)).where(_ITS_MOVES, bot_moves.c.at <= bindparam("now"))
_NEXT_AT = select(func.min(bot_moves.c.at)).where(_ITS_MOVES, bot_moves.c.at > bindparam("now"))
_MADE = bot_moves.alias()
_BOT_FIGURES = ("status", "score", "moves", "position")
_BOTS_NOW = (
    select(games.c.number, _NEXT_AT.correlate(games).scalar_subquery().label("next_at"), _MADE)
    .outerjoin_from(
        games,
        _MADE,
        (_MADE.c.game_number == games.c.number)
        & (_MADE.c.at == _MADE_AT.correlate(games).scalar_subquery()),
    )
    .where(games.c.number.in_(_IDS))
)


def rooms_of(
    connection: Connection, race_ids: Sequence[str], lock: bool = False
) -> list[Room | NotFound]:
    which = {"ids": list(race_ids)}
    found = connection.execute(_RACES.with_for_update() if lock else _RACES, which).all()
    rooms = {row.id: Room(**row._asdict(), racers=[]) for row in found}
    for row in connection.execute(_RACERS, which).all():
        fields: Sequence[Any] = row[1:-1]
        own_name = name_to_show(row.name, row.is_guest)
        rooms[row[0]].racers.append(Racer(*fields)._replace(own_name=own_name))
    _bring_bots_up_to_now(connection, rooms.values())
    _find_waiters(connection, rooms.values())
    _find_members(connection, rooms.values())
    if ids := [room.id for room in rooms.values() if lock or room.starts_at is None]:
        for race_id, player_id in connection.execute(_REMOVED, {"ids": ids}).all():
            rooms[race_id].removed.add(player_id)
    return [rooms.get(race_id) or NotFound("race") for race_id in race_ids]


def _find_members(connection: Connection, rooms: Iterable[Room]) -> None:
    """A member goes by their present nickname in the audience."""
    for room in rooms:
        if room.audience:
            room.members = members_of(connection, room.audience)
            room.racers = [
                racer._replace(nickname=room.members.get(racer.player_id) or racer.nickname)
                for racer in room.racers
            ]


def _find_waiters(connection: Connection, rooms: Iterable[Room]) -> None:
    if before := {room.rematch_id: room for room in rooms if room.rematch_id}:
        asked = {"ids": list(before), "since": clock.now() - HOST_AWAY}
        for row in connection.execute(_WAITERS, asked).all():
            name = row.nickname or name_to_show(row.name, row.is_guest)
            before[row.race_id].waiting_for_rematch.append(Waiter(row.player_id, name, row.seen_at))


def _bring_bots_up_to_now(connection: Connection, rooms: Iterable[Room]) -> None:
    """A bot's game stays at its deal until the race is settled. Its plan says how far it is."""
    seats = {
        racer.game_number: (room, index)
        for room in rooms
        for index, racer in enumerate(room.racers)
        if racer.is_bot and racer.status == Status.PLAYING
    }
    if not seats:
        return
    for made in connection.execute(_BOTS_NOW, {"ids": list(seats), "now": clock.now()}).all():
        room, index = seats[made.number]
        bot = room.racers[index]._replace(moves_next_at=made.next_at)
        if made.at is not None:
            figures = {name: getattr(made, name) for name in _BOT_FIGURES}
            bot = bot._replace(**figures, millis=made.at - (room.starts_at or 0))
        if bot.status != Status.PLAYING:
            ending = Ending.WON if bot.status == Status.WON else Ending.NO_MOVES
            bot = bot._replace(finished_at=made.at, ending=ending)
        room.racers[index] = bot


def room_of(connection: Connection, race_id: str, lock: bool = False) -> Room:
    (room,) = rooms_of(connection, [checked_id(race_id, "race")], lock)
    if isinstance(room, NotFound):
        raise room
    return room


def seat_of(connection: Connection, game: StoredGame) -> Racer | None:
    seats = room_of(connection, race_id).racers if (race_id := race_of(game)) else []
    return next((seat for seat in seats if seat.game_id == game.id), None)
