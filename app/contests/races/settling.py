"""Storing a race's result and ending it. Whoever first finds either due does it."""

from contextlib import suppress

from sqlalchemy import Connection, select, update

from app import clock
from app.contests.races import judging
from app.contests.races.bots.plans import carry_out_plan
from app.contests.races.matchmaking import start_quick_race
from app.contests.races.ratings import SHORTEST_RATED_SECONDS, rate_race
from app.contests.races.room import Room, race_of, race_topic, room_of, rooms_of
from app.db.database import Database, announce
from app.db.tables import games, players, racers, races
from app.errors import Unavailable
from app.play.contests import end_contest
from app.play.state import Ending, StoredGame
from app.play.stored import games_by_id
from app.players.identity import lock_player
from app.rules.history import Status
from app.standings.boards import RACE_BOARD
from app.standings.totals import add_to_win_rates

_RANKED_SEATS = (
    select(racers.c.player_id, racers.c.won)
    .join_from(racers, races)
    .join(games, games.c.number == racers.c.game_number)
    .join(players, players.c.id == racers.c.player_id)
    .where(races.c.ranked, games.c.ranked, ~players.c.is_program)
    .order_by(racers.c.player_id)
)


async def present_room(database: Database, race_id: str) -> Room:
    return await settled(database, await database.read(room_of, race_id))


async def settled(database: Database, room: Room) -> Room:
    """The room, once all that has fallen due in it is done."""
    if room.has_gathered:
        return await database.write(start_quick_race, room.id)
    return await database.write(settle, room.id) if judging.is_due(room) else room


async def settle_after(database: Database, game: StoredGame) -> None:
    """Call once a game's last move is stored. The game takes in what that did to its race."""
    if not (game.contest and (race_id := race_of(game))):
        return
    # The move is safe already; should this fail, the next look at the race settles it.
    with suppress(Unavailable):
        room = await present_room(database, race_id)
        game.won_race = next((r.won_race for r in room.racers if r.game_id == game.id), None)
        if end := room.finished_at:
            game.contest = game.contest._replace(closes_at=end, secret_until=end)


async def settle_overdue_races(database: Database) -> None:
    for room in await database.read(_running_races):
        await settled(database, room)


def settle(connection: Connection, race_id: str) -> Room:
    room = room_of(connection, race_id, lock=True)
    if not judging.is_due(room):
        return room
    played = games_by_id(connection, [r.game_id for r in room.racers if r.game_id], lock=True)
    # Read again, now that no move can slip in.
    room = room_of(connection, race_id)
    if not judging.is_due(room):
        return room
    was_decided = room.is_decided
    if judging.is_over(room):
        room = _end(connection, room, played)
    if not was_decided:
        _store_result(connection, room)
    for topic in (race_topic(race_id), *(game.topic for game in played.values())):
        announce(connection, topic)
    return room_of(connection, race_id)


def _end(connection: Connection, room: Room, played: dict[str, StoredGame]) -> Room:
    """Stop every game, and let the deal be known."""
    now = clock.now()
    end = min(now, room.ends_at or now)
    wins = [racer.finished_at or end for racer in room.racers if racer.status == Status.WON]
    for racer in room.racers:
        if racer.is_bot and racer.game_id:
            carry_out_plan(connection, played[racer.game_id], min([end, *wins]))
    ending = Ending.TIME_OUT if end == room.ends_at and not wins else Ending.RACE_OVER
    end_contest(connection, room.contest.id, end, ending)
    connection.execute(update(races).filter_by(id=room.id).values(finished_at=end))
    return room_of(connection, room.id)


def _store_result(connection: Connection, room: Room) -> None:
    """Places, the race board and ratings. `rebuild` starts from these seats, not from the games."""
    results = judging.results(room)
    for racer, (place, won) in zip(room.racers, results, strict=True):
        seat = update(racers).filter_by(race_id=room.id, player_id=racer.player_id)
        connection.execute(seat.values(place=place, won=won))
    if not any(won for _, won in results) or any(r.is_bot or r.is_program for r in room.racers):
        return
    connection.execute(update(races).filter_by(id=room.id).values(ranked=True))
    count_races(connection, room.id)
    if room.limit_seconds >= SHORTEST_RATED_SECONDS:
        took_part = [racer.player_id for racer in room.racers if not room.was_absent(racer)]
        accounts = _RANKED_SEATS.where(
            races.c.id == room.id, players.c.password_hash.is_not(None), players.c.id.in_(took_part)
        )
        rate_race(connection, room.id, room.game, connection.scalars(accounts).all())


def count_races(connection: Connection, race_id: str | None = None) -> None:
    """Add one settled race, or all of them, to the race board."""
    query = _RANKED_SEATS.where(races.c.id == race_id) if race_id else _RANKED_SEATS
    for player_id, won in connection.execute(query).all():
        lock_player(connection, player_id)
        add_to_win_rates(connection, player_id, [RACE_BOARD], played=1, won=won)


def _running_races(connection: Connection) -> list[Room]:
    query = select(races.c.id).where(races.c.finished_at.is_(None), races.c.starts_at < clock.now())
    rooms = rooms_of(connection, connection.scalars(query).all())
    return [room for room in rooms if isinstance(room, Room)]
