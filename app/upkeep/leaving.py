"""Deleting a player, without tearing holes in other people's races and challenges."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, delete, exists, or_, select, update

from app import clock
from app.db.database import announce
from app.db.tables import (
    challenges,
    games,
    players,
    puzzle_sources,
    puzzles,
    racers,
    races,
    ratings,
    reviews,
)
from app.play import milestones
from app.play.moving import resign
from app.play.stored import StoredGame, games_where, race_topic, save
from app.players.accounts import delete_player
from app.players.identity import new_stand_in

NAMELESS = "Deleted player"
# A game that is part of somebody else's result.
SHARED_WITH_OTHERS: ColumnElement[bool] = or_(
    games.c.race_id.is_not(None),
    games.c.challenge_id.is_not(None) & games.c.finished_at.is_not(None),
    exists().where(challenges.c.game_number == games.c.number),
)


def erase_player(connection: Connection, player_id: int) -> None:
    """Their games in races and challenges stay, nameless and on no board. All else goes."""
    hold_everything_of(connection, player_id)
    shared = (games.c.player_id == player_id, SHARED_WITH_OTHERS)
    if kept := games_where(connection, *shared):
        numbers = select(games.c.number).where(*shared)
        for table in (reviews, puzzles, puzzle_sources):
            connection.execute(delete(table).where(table.c.game_number.in_(numbers)))
        for game in kept:
            resign(connection, game, clock.now())
        stand_in = new_stand_in(connection, NAMELESS)
        hand_over_seats(connection, player_id, stand_in)
        for game in kept:
            game.shared = False
        hand_over_games(connection, kept, stand_in)
    delete_player(connection, player_id)


def hold_everything_of(connection: Connection, player_id: int) -> None:
    """Lock what a player has, in the order of all writers, and tell their open races to look."""
    theirs = select(racers.c.race_id).filter_by(player_id=player_id)
    unfinished = select(races.c.id).where(races.c.id.in_(theirs), races.c.finished_at.is_(None))
    for race_id in connection.scalars(unfinished.order_by(races.c.id).with_for_update()).all():
        announce(connection, race_topic(race_id))
    numbers = select(games.c.number).filter_by(player_id=player_id).order_by(games.c.number)
    connection.execute(numbers.with_for_update()).all()
    connection.execute(select(players.c.id).filter_by(id=player_id).with_for_update()).all()


def hand_over_seats(connection: Connection, player_id: int, stand_in: int) -> None:
    """In races that have started. A seat in a lobby simply becomes free."""
    seats = update(racers).filter_by(player_id=player_id).where(racers.c.game_number.is_not(None))
    connection.execute(seats.values(player_id=stand_in))
    # Rivals' ratings rest on these, and a rebuild must find them the same.
    connection.execute(update(ratings).filter_by(player_id=player_id).values(player_id=stand_in))


def hand_over_games(connection: Connection, theirs: Collection[StoredGame], heir: int) -> None:
    """They arrive unranked. The caller holds the games and the heir."""
    for game in theirs:
        game.player_id, game.ranked, game.counted = heir, False, False
    save(connection, theirs, "player_id", "ranked", "counted", "shared")
    for game in theirs:
        milestones.recount(connection, game)
