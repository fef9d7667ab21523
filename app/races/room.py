"""A race and its racers as stored. Its status follows from the clock, so no timer is needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Connection, bindparam, func, select

from app import clock
from app.db.tables import bot_moves, games, players, racers, races
from app.errors import NotFound
from app.ids import checked_id
from app.play.stored import Ending
from app.rules.game import Game
from app.rules.games import stored_game
from app.rules.history import Status
from app.rules.packing import unpack

# A racer not heard from for this long is away. If that is the host, any racer may start.
HOST_AWAY = 45 * clock.SECOND


class RaceStatus(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"


class Racer(NamedTuple):
    player_id: int
    seat: int
    seen_at: int
    place: int | None
    name: str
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
    # None until the race is over.
    won_race: bool | None = None
    rating: int | None = None
    rating_change: int | None = None
    bot_strength: str | None = None
    is_program: bool = False
    hidden: bool = False
    winnable: bool | None = None
    game_number: int | None = None
    # For a bot in play.
    moves_next_at: int | None = None

    @property
    def is_bot(self) -> bool:
        return self.bot_strength is not None

    @property
    def is_unspent(self) -> bool:
        return self.game_id is None

    @property
    def is_away(self) -> bool:
        return not self.is_bot and self.seen_at + HOST_AWAY <= clock.now()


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

    @property
    def rules(self) -> Game:
        return stored_game(self.game, self.options)

    @property
    def ends_at(self) -> int | None:
        return None if self.starts_at is None else self.starts_at + self.limit_seconds * 1000

    @property
    def status(self) -> RaceStatus:
        if self.finished_at is not None:
            return RaceStatus.FINISHED
        is_running = self.starts_at is not None and self.starts_at <= clock.now()
        return RaceStatus.RUNNING if is_running else RaceStatus.LOBBY

    @property
    def is_due(self) -> bool:
        """Whether the race is decided, but not yet settled."""
        if self.status is not RaceStatus.RUNNING:
            return False
        statuses = {racer.status for racer in self.racers}
        out_of_time = (self.ends_at or 0) <= clock.now()
        is_decided = Status.WON in statuses or Status.PLAYING not in statuses
        return out_of_time or is_decided or self._is_left_to_bots

    @property
    def _is_left_to_bots(self) -> bool:
        """Nobody need wait for a bot, unless they have stopped with a lead that it may catch."""
        if any(racer.status == Status.PLAYING and not racer.is_bot for racer in self.racers):
            return False
        best = max(self.merit(racer) for racer in self.racers if racer.is_bot)
        return all(
            racer.is_bot or racer.ending == Ending.GIVEN_UP or self.merit(racer) < best
            for racer in self.racers
        )

    @property
    def has_gathered(self) -> bool:
        """Whether it is a quick race that should have been started."""
        is_waiting = self.gathers_until is not None and self.starts_at is None and bool(self.racers)
        return is_waiting and (self.gathers_until or 0) <= clock.now()

    @property
    def next_change(self) -> int | None:
        """When the race will next look different though nobody does a thing."""
        if self.finished_at is not None:
            return None
        if self.status is RaceStatus.RUNNING:
            return min(filter(None, [self.ends_at, *(r.moves_next_at for r in self.racers)]))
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
    def free_seat(self) -> int:
        return self.racers[-1].seat + 1 if self.racers else 0

    def merit(self, racer: Racer) -> tuple[bool, float]:
        """The first to win the deal leads; then the higher score, or progress where moves cost."""
        if racer.status == Status.WON:
            return True, -(racer.finished_at or 0)
        if self.rules.ranks_by_progress and racer.position:
            return False, progress_in(self.rules, racer.position)
        return False, racer.score or 0

    def places(self) -> list[int]:
        """As things stand, by seat. Equals share a place."""
        merits = [self.merit(racer) for racer in self.racers]
        return [1 + sum(other > own for other in merits) for own in merits]

    def racer(self, player_id: int | None) -> Racer | None:
        return next((racer for racer in self.racers if racer.player_id == player_id), None)

    def is_led_by(self, player_id: int | None) -> bool:
        racer = self.racer(player_id)
        return racer is not None and (racer is self.host or self.host_is_away)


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
    )
    .join_from(racers, players)
    .outerjoin(games, games.c.number == racers.c.game_number)
    .where(racers.c.race_id.in_(_IDS))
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
        fields: Sequence[Any] = row[1:]
        rooms[row[0]].racers.append(Racer(*fields))
    _bring_bots_up_to_now(connection, rooms.values())
    return [rooms.get(race_id) or NotFound("race") for race_id in race_ids]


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
