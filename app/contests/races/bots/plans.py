"""Bots' stored moves: claiming the work, storing it, and writing it to the log at the end."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from app import clock
from app.contests.races.bots.playing import TimedMove
from app.contests.races.bots.strength import Strength
from app.contests.races.room import race_of, race_topic, room_of
from app.db.database import announce
from app.db.tables import bot_moves, games, players, racers
from app.play.moving import play_at_times
from app.play.state import Ending, StoredGame
from app.play.stored import games_where
from app.rules.moves import Command, parse_action

# After this long without an answer, any server may work the moves out.
_CLAIM = 10 * clock.SECOND


class Unplanned(NamedTuple):
    game: StoredGame
    strength: Strength
    # The person in the first seat, for whom the bot plays.
    rival: int | None


def unplanned_games(connection: Connection) -> Sequence[int]:
    waiting = select(racers.c.game_number).where(racers.c.plan_due_at <= clock.now())
    return connection.scalars(waiting).all()


def claim(connection: Connection, game_number: int) -> Unplanned | None:
    now = clock.now()
    seat = update(racers).filter_by(game_number=game_number).where(racers.c.plan_due_at <= now)
    if not connection.execute(seat.values(plan_due_at=now + _CLAIM)).rowcount:
        return None
    (game,) = games_where(connection, games.c.number == game_number)
    strength = select(players.c.bot_strength).filter_by(id=game.player_id)
    people = (seat for seat in room_of(connection, race_of(game) or "").racers if not seat.is_bot)
    rival = next((person.player_id for person in people), None)
    return Unplanned(game, Strength(connection.scalars(strength).one()), rival)


def still_unplanned(connection: Connection, game_numbers: Collection[int]) -> Sequence[int]:
    """A race that ends gives up its plans."""
    wanted = (racers.c.game_number.in_(game_numbers), racers.c.plan_due_at.is_not(None))
    return connection.scalars(select(racers.c.game_number).where(*wanted)).all()


def store_plan(connection: Connection, game: StoredGame, plan: Sequence[TimedMove]) -> None:
    """The first plan stands. One that comes late begins late, so that a bot never jumps ahead."""
    room = room_of(connection, race_of(game) or "", lock=True)
    seat = update(racers).filter_by(game_number=game.number)
    seat = seat.where(racers.c.plan_due_at.is_not(None))
    if not connection.execute(seat.values(plan_due_at=None)).rowcount:
        return
    begins = max(room.starts_at or 0, clock.now() - (plan[0].after if plan else 0))
    rows = [
        {"game_number": game.number, "at": begins + step.after}
        | {name: getattr(step, name) for name in TimedMove._fields[1:]}
        for step in plan
        if begins + step.after < (room.ends_at or 0)
    ]
    if rows:
        connection.execute(insert(bot_moves), rows)
    announce(connection, race_topic(room.id))


def carry_out_plan(connection: Connection, game: StoredGame, until: int) -> None:
    """Play the moves that have fallen due in a locked game, and forget the rest."""
    its_own = bot_moves.c.game_number == game.number
    due = select(bot_moves.c.move, bot_moves.c.at).where(its_own, bot_moves.c.at <= until)
    timed = [(parse_action(move), at) for move, at in connection.execute(due.order_by("at"))]
    if timed:
        is_stuck = timed[-1][0] is Command.RESIGN
        play_at_times(connection, game, timed, Ending.NO_MOVES if is_stuck else None)
    connection.execute(delete(bot_moves).where(its_own))
    connection.execute(update(racers).filter_by(game_number=game.number).values(plan_due_at=None))
