"""Opening and ending a contest. Its row is never locked by a move, and never deleted."""

from sqlalchemy import ColumnElement, Connection, select, update

from app import clock
from app.db.database import announce
from app.db.tables import contests, games
from app.db.upsert import insert_if_new
from app.play.contest import Contest
from app.play.moving import resign
from app.play.state import Ending, StoredGame
from app.play.stored import CONTEST_COLUMNS, games_by_id, games_where


def open_contest(connection: Connection, contest: Contest) -> Contest:
    """The first terms under an id stand. Gives those."""
    if stored := _stored(connection, contest.id):
        return stored
    insert_if_new(connection, contests, contest._asdict())
    return _stored(connection, contest.id) or contest


def move_end(connection: Connection, contest_id: str, at: int) -> None:
    """Earlier or later, unless its deals are known already. No game is ended."""
    still_secret = (contests.c.id == contest_id, contests.c.secret_until > clock.now())
    connection.execute(update(contests).where(*still_secret).values(closes_at=at, secret_until=at))


def end_contest(
    connection: Connection, contest_id: str, at: int, ending: Ending = Ending.TIME_OUT
) -> list[StoredGame]:
    """Close it by `at`, let its deals be known, and end its open games as they stand.

    It locks the games and then their players. Gives all of its games, newest first.
    """
    ids = connection.scalars(select(games.c.id).filter_by(contest_id=contest_id)).all()
    played = games_by_id(connection, ids, lock=True).values()
    # Another server's clock may be a little ahead, and the moves that it took were in time.
    last_move = max([at, *(game.moved_at or at for game in played)])
    for column, moment in ((contests.c.closes_at, last_move), (contests.c.secret_until, at)):
        later = (contests.c.id == contest_id, column > moment)
        connection.execute(update(contests).where(*later).values({column: moment}))
    for game in played:
        resign(connection, game, at, ending)
        announce(connection, game.topic)
    return games_of(connection, contest_id)


def games_of(
    connection: Connection, contest_id: str, *conditions: ColumnElement[bool]
) -> list[StoredGame]:
    """Newest first."""
    return games_where(connection, games.c.contest_id == contest_id, *conditions)


def _stored(connection: Connection, contest_id: str) -> Contest | None:
    row = connection.execute(select(*CONTEST_COLUMNS).filter_by(id=contest_id)).first()
    return Contest(*row) if row else None
