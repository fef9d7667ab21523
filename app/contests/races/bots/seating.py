"""Giving a bot a seat, at a strength that suits the player."""

from itertools import count

from sqlalchemy import Connection, insert, select

from app import clock
from app.contests.races.bots.strength import Strength
from app.contests.races.room import Room
from app.db.tables import players, racers, races
from app.generated_names import BOT_NAMES
from app.players.identity import new_stand_in

_RACES_LOOKED_AT = 100


def seat_bot(connection: Connection, room: Room, strength: Strength) -> None:
    """The caller holds the room. Its name says what it is, wherever that is shown."""
    taken, plain = {racer.name for racer in room.racers}, BOT_NAMES[strength]
    names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    name = next(name for name in names if name not in taken)
    bot = new_stand_in(connection, name, bot_strength=strength.value)
    seat = {"race_id": room.id, "player_id": bot, "seat": room.free_seat, "seen_at": clock.now()}
    connection.execute(insert(racers), seat)


def strength_for(connection: Connection, player_id: int, game: str) -> Strength:
    """A step up from the last bot met in this game after a win, and a step down after a defeat."""
    own = (
        select(*racers.c["race_id", "place", "won"])
        .where(racers.c.player_id == player_id)
        .order_by(racers.c.seen_at.desc())
        .limit(_RACES_LOOKED_AT)
        .subquery()
    )
    last = connection.execute(
        select(players.c.bot_strength, own.c.won, racers.c.place < own.c.place)
        .join_from(own, races, races.c.id == own.c.race_id)
        .join(racers, racers.c.race_id == races.c.id)
        .join(players, players.c.id == racers.c.player_id)
        .where(races.c.game == game, own.c.place.is_not(None), players.c.bot_strength.is_not(None))
        .order_by(races.c.finished_at.desc(), racers.c.place)
        .limit(1)
    ).first()
    if last is None:
        return Strength.BEGINNER
    strength, won, was_beaten = last
    return Strength(strength).stepped(1 if won else -was_beaten)
