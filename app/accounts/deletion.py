"""Deleting a player, without tearing holes in other people's races and challenges."""

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, or_, select, update

from app import clock
from app.accounts.credentials import delete_player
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
from app.play.awarding import recount_wins
from app.play.moving import resign
from app.play.state import game_topic
from app.play.stored import games_where, race_topic
from app.players.identity import new_stand_in
from app.rules.history import Status
from app.standings.totals import count_others

NAMELESS = "Deleted player"
# A game that is part of somebody else's result.
SHARED_WITH_OTHERS: ColumnElement[bool] = or_(
    games.c.race_id.is_not(None),
    games.c.challenge_id.is_not(None) & games.c.finished_at.is_not(None),
    exists().where(challenges.c.game_number == games.c.number),
)
# Others' moves wait behind each transaction.
_GAMES_AT_ONCE, _ROWS_AT_ONCE = 200, 20_000


def erase_some_games(connection: Connection, player_id: int) -> bool:
    """Repeat it, a transaction each, until it finds none. Then `erase_player` has little to do."""
    private = (games.c.player_id == player_id, ~SHARED_WITH_OTHERS)
    sizes = select(games.c.number, games.c.version + games.c.height + games.c.hints).where(*private)
    numbers, rows = [], 0
    for number, size in connection.execute(sizes.order_by("number").limit(_GAMES_AT_ONCE)).all():
        if rows < _ROWS_AT_ONCE:
            numbers.append(number)
            rows += size
    connection.execute(delete(games).where(games.c.number.in_(numbers), *private))
    return bool(numbers)


def erase_player(connection: Connection, player_id: int) -> None:
    """Their games in races and challenges stay, nameless and on no board. All else goes."""
    hold_everything_of(connection, player_id)
    kept = (games.c.player_id == player_id, SHARED_WITH_OTHERS)
    if games_where(connection, *kept, limit=1):
        numbers = select(games.c.number).where(*kept)
        for table in (reviews, puzzles, puzzle_sources):
            connection.execute(delete(table).where(table.c.game_number.in_(numbers)))
        for game in games_where(connection, *kept, games.c.finished_at.is_(None)):
            resign(connection, game, clock.now())
        stand_in = new_stand_in(connection, NAMELESS)
        hand_over_seats(connection, player_id, stand_in)
        connection.execute(update(games).where(*kept).values(shared=False))
        hand_over_games(connection, stand_in, *kept)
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


def hand_over_games(connection: Connection, heir: int, *which: ColumnElement[bool]) -> None:
    """They arrive unranked. The caller holds the games and the heir."""
    wins = func.count(case((games.c.status == Status.WON.value, 1)))
    started = select(games.c.game, func.count(), wins).where(
        *which, games.c.started_at.is_not(None)
    )
    for game, played, won in connection.execute(started.group_by(games.c.game)).all():
        count_others(connection, heir, game, played, won)
    # With no closing time, a retry counts for the streak no more than a first try does.
    unranked = {"ranked": False, "counted": False, "board_closes_at": None}
    moving = update(games).where(*which).values(player_id=heir, **unranked)
    for game_id, race_id in connection.execute(moving.returning(games.c.id, games.c.race_id)).all():
        announce(connection, game_topic(game_id))
        if race_id:
            announce(connection, race_topic(race_id))
    recount_wins(connection, [heir])
