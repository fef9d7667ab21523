"""What becomes of a player's seats when they are renamed or deleted, or sign in from a guest."""

from sqlalchemy import Connection, Select, select, update

from app.contests.races.room import race_topic
from app.db.database import announce
from app.db.tables import race_removals, racers, races, ratings
from app.players.identity import new_stand_in


def hold_races_of(connection: Connection, player_id: int) -> None:
    """Lock the player's unfinished races, and tell their followers to look again."""
    connection.execute(_unfinished_races(player_id).with_for_update()).all()
    announce_races_of(connection, player_id)


def announce_races_of(connection: Connection, player_id: int) -> None:
    for race_id in connection.scalars(_unfinished_races(player_id)).all():
        announce(connection, race_topic(race_id))


def _unfinished_races(player_id: int) -> Select[str]:
    theirs = select(racers.c.race_id).filter_by(player_id=player_id)
    unfinished = select(races.c.id).where(races.c.id.in_(theirs), races.c.finished_at.is_(None))
    return unfinished.order_by(races.c.id)


def leave_seats_to(connection: Connection, player_id: int, stand_in: int) -> None:
    """In races that have started. A seat in a lobby simply becomes free."""
    seats = update(racers).filter_by(player_id=player_id).where(racers.c.game_number.is_not(None))
    connection.execute(seats.values(player_id=stand_in))
    # Rivals' ratings rest on these, and a rebuild must find them the same.
    connection.execute(update(ratings).filter_by(player_id=player_id).values(player_id=stand_in))


def forget_nicknames(connection: Connection, player_id: int) -> None:
    connection.execute(update(racers).filter_by(player_id=player_id).values(nickname=None))


def hand_over_seats(connection: Connection, guest_id: int, name: str, player_id: int) -> None:
    """Also the rooms that the guest was removed from: signing in is no way back."""
    for table in (racers, race_removals):
        already_in = select(table.c.race_id).filter_by(player_id=player_id).correlate(None)
        theirs = update(table).filter_by(player_id=guest_id)
        connection.execute(
            theirs.where(table.c.race_id.not_in(already_in)).values(player_id=player_id)
        )
    # Where the two raced each other, the race keeps both places.
    if connection.scalar(select(racers.c.seat).filter_by(player_id=guest_id)) is not None:
        leave_seats_to(connection, guest_id, new_stand_in(connection, name))
