"""Race now: a room that gathers whoever asks for the same game, and then starts by itself."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select, update

from app import clock
from app.contests.races import lobby
from app.contests.races.bots.seating import seat_bot, strength_for
from app.contests.races.room import Room, room_of, rooms_of
from app.db.tables import race_queues, racers, races
from app.db.upsert import insert_if_new
from app.play.dealing import secret_seed
from app.players.identity import Player
from app.rules.game import Game
from app.standings.totals import is_program

GATHERING = 10 * clock.SECOND
LIMIT_SECONDS = 600
_WAITING = select(races.c.id).where(
    races.c.finished_at.is_(None),
    races.c.starts_at.is_(None),
    select(racers.c.seat).where(racers.c.race_id == races.c.id).exists(),
)


def join_quick_race(connection: Connection, player: Player, rules: Game) -> tuple[Room, bool]:
    """The room, and whether it is new. Asking again gives the same one."""
    # A program would make a race between people unrated.
    name = rules.board_name + " programs" * is_program(connection, player.id)
    insert_if_new(connection, race_queues, {"name": name, "race_id": ""})
    latest = select(race_queues.c.race_id).filter_by(name=name).with_for_update()
    last_id = connection.scalars(latest).one()
    for own in (room_of(connection, race_id) for race_id, _ in _awaited_by(connection, player)):
        if own.rules.board_name == rules.board_name or own.starts_at is not None:
            return lobby.join(connection, player, own.id), False
    (last,) = rooms_of(connection, [last_id], lock=True)
    if isinstance(last, Room) and _has_a_seat(last):
        return lobby.join(connection, player, last.id), False
    race_id = lobby.open_race(connection, player, rules, LIMIT_SECONDS).id
    gathering = {"gathers_until": clock.now() + GATHERING}
    connection.execute(update(races).filter_by(id=race_id).values(gathering))
    connection.execute(update(race_queues).filter_by(name=name).values(race_id=race_id))
    if isinstance(last, Room) and last.seed and not last.racers:
        # Nobody has seen it, and coming and going must not use up the ready deals.
        keep_deal(connection, race_id, last.seed)
        keep_deal(connection, last.id, None)
    return room_of(connection, race_id), True


def leave_earlier_races(connection: Connection, player: Player) -> None:
    """A player waits for one quick race at a time: the one that they last asked for.

    It is no part of joining, or two players who swap games would lock each other's rooms.
    """
    for race_id, seen_at in sorted(_awaited_by(connection, player)[1:]):
        room = room_of(connection, race_id, lock=True)
        # If they have asked for it again meanwhile, it is now the latest.
        if room.starts_at is None and (seat := room.racer(player.id)) and seat.seen_at == seen_at:
            lobby.leave(connection, player, race_id)


def keep_deal(connection: Connection, race_id: str, seed: str | None) -> None:
    connection.execute(update(races).filter_by(id=race_id, starts_at=None).values(seed=seed))


def start_quick_race(connection: Connection, race_id: str) -> Room:
    """It waits for nothing: if no winnable deal has turned up, it takes a random one."""
    room = room_of(connection, race_id, lock=True)
    if not room.has_gathered:
        return room
    if len(room.racers) < lobby.FEWEST_RACERS:
        seat_bot(connection, room, strength_for(connection, room.racers[0].player_id, room.game))
        room = room_of(connection, race_id)
    starts_at = max((room.gathers_until or 0) + lobby.COUNTDOWN, clock.now())
    seed = room.seed or secret_seed()
    return lobby.deal_race(connection, room, seed, starts_at, winnable=bool(room.seed))


def gathered_races(connection: Connection) -> Sequence[str]:
    return connection.scalars(_WAITING.where(races.c.gathers_until <= clock.now())).all()


def still_waiting(connection: Connection, race_ids: Collection[str]) -> Sequence[str]:
    """Those that have somebody in them, and are not dealt yet."""
    return connection.scalars(_WAITING.where(races.c.id.in_(race_ids))).all()


def _awaited_by(connection: Connection, player: Player) -> list[tuple[str, int]]:
    """The player's quick races that are yet to begin, with when they last asked: latest first."""
    now = clock.now()
    query = (
        select(races.c.id, racers.c.seen_at)
        .join_from(racers, races)
        .where(racers.c.player_id == player.id, racers.c.seen_at > now - clock.DAY)
        .where(races.c.gathers_until.is_not(None))
        .where(races.c.starts_at.is_(None) | (races.c.starts_at > now))
        .order_by(racers.c.seen_at.desc(), races.c.id)
    )
    return [(race_id, seen_at) for race_id, seen_at in connection.execute(query)]


def _has_a_seat(room: Room) -> bool:
    is_gathering = room.starts_at is None and clock.now() < (room.gathers_until or 0)
    return is_gathering and bool(room.racers) and not room.is_full
