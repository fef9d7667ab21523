"""Deleting a player, without tearing holes in other people's contests."""

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, or_, select, update

from app import clock
from app.accounts.credentials import delete_player
from app.contests.clubs.club import has_member
from app.contests.clubs.departures import leave_all_clubs
from app.contests.clubs.rounds import hold_clubs
from app.contests.races.seats import forget_nicknames, hold_races_of, leave_seats_to
from app.db.database import announce
from app.db.tables import contests, games, players, puzzle_sources, puzzles, reviews
from app.generated_names import NAMELESS
from app.play.awarding import recount_wins
from app.play.moving import resign
from app.play.state import game_topic
from app.play.stored import games_where, in_contest
from app.players.identity import new_stand_in
from app.rules.history import Status
from app.standings.totals import count_others

# A game that is part of somebody else's result.
SHARED_WITH_OTHERS: ColumnElement[bool] = or_(
    in_contest(
        contests.c.audience.is_not(None), contests.c.live | games.c.finished_at.is_not(None)
    ),
    exists().where(contests.c.source_game == games.c.number).correlate(games),
)
# Others' moves wait behind each transaction.
_GAMES_AT_ONCE, _ROWS_AT_ONCE = 200, 20_000


def erase_in_part(connection: Connection, player_id: int) -> bool:
    """Some of their games, or at last the player. True while another transaction must follow."""
    private = (games.c.player_id == player_id, ~SHARED_WITH_OTHERS)
    sizes = select(games.c.number, games.c.version + games.c.height + games.c.hints).where(*private)
    numbers, rows = [], 0
    for number, size in connection.execute(sizes.order_by("number").limit(_GAMES_AT_ONCE)).all():
        if rows < _ROWS_AT_ONCE:
            numbers.append(number)
            rows += size
    if numbers:
        connection.execute(delete(games).where(games.c.number.in_(numbers), *private))
    else:
        erase_player(connection, player_id)
    return bool(numbers)


def erase_player(connection: Connection, player_id: int) -> None:
    """Games that are part of others' results stay, nameless and on no board. All else goes."""
    hold_everything_of(connection, player_id)
    leave_all_clubs(connection, player_id, NAMELESS)
    kept = (games.c.player_id == player_id, SHARED_WITH_OTHERS)
    if games_where(connection, *kept, limit=1):
        numbers = select(games.c.number).where(*kept)
        for table in (reviews, puzzles, puzzle_sources):
            connection.execute(delete(table).where(table.c.game_number.in_(numbers)))
        for game in games_where(connection, *kept, games.c.finished_at.is_(None)):
            resign(connection, game, clock.now())
        stand_in = new_stand_in(connection, NAMELESS)
        forget_nicknames(connection, player_id)
        leave_seats_to(connection, player_id, stand_in)
        connection.execute(update(games).where(*kept).values(shared=False, nickname=None))
        hand_over_games(connection, stand_in, *kept)
    delete_player(connection, player_id)


def hold_everything_of(connection: Connection, player_id: int) -> None:
    """Lock what a player has, in the order of all writers, and tell their open races to look."""
    hold_clubs(connection, has_member(player_id))
    hold_races_of(connection, player_id)
    numbers = select(games.c.number).filter_by(player_id=player_id).order_by(games.c.number)
    connection.execute(numbers.with_for_update()).all()
    connection.execute(select(players.c.id).filter_by(id=player_id).with_for_update()).all()


def hand_over_games(connection: Connection, heir: int, *which: ColumnElement[bool]) -> None:
    """They arrive unranked. The caller holds the games and the heir."""
    wins = func.count(case((games.c.status == Status.WON.value, 1)))
    started = select(games.c.game, func.count(), wins).where(
        *which, games.c.started_at.is_not(None)
    )
    for game, played, won in connection.execute(started.group_by(games.c.game)).all():
        count_others(connection, heir, game, played, won)
    unranked = {"ranked": False, "counted": False, "handed_over": True}
    moving = update(games).where(*which).values(player_id=heir, **unranked)
    for game_id, contest_id in connection.execute(
        moving.returning(*games.c["id", "contest_id"])
    ).all():
        announce(connection, game_topic(game_id))
        if contest_id:
            announce(connection, contest_id)
    recount_wins(connection, [heir])
