"""The one place where a game starts to count, and the one place where it finishes."""

from sqlalchemy import Connection, bindparam, delete, select

from app.db.tables import games, steps
from app.play.stored import StoredGame, save
from app.players.identity import lock_player
from app.rules.history import Status
from app.standings.totals import Attempt, Result, count_finish, count_start

_GAME_BEFORE = (
    select(games.c.status, games.c.finished_at)
    .filter_by(player_id=bindparam("player"), game=bindparam("game"), counted=True)
    .where(games.c.number < bindparam("number"), games.c.started_at <= bindparam("at"))
    .order_by(games.c.number.desc())
    .limit(1)
)


def start(connection: Connection, game: StoredGame, now: int) -> None:
    """Call with the game locked, on every move, hint and verdict; only the first has effect."""
    if game.started_at is not None:
        return
    game.started_at = now
    game.counted = game.ranked and not game.is_contest
    save(connection, [game], "started_at", "counted")
    lock_player(connection, game.player_id)
    count_start(connection, attempt_of(game))


def finish(connection: Connection, game: StoredGame, now: int) -> None:
    """Call with the game locked, in the transaction of the move that ended it."""
    game.finished_at = now
    save(connection, [game], "status", "finished_at")
    connection.execute(delete(steps).filter_by(game_number=game.number))
    if game.started_at is not None:
        lock_player(connection, game.player_id)
        _count_finish(connection, game)


def recount(connection: Connection, game: StoredGame) -> None:
    """Add a game, as far as it has got, to totals that do not hold it yet."""
    if game.started_at is not None:
        count_start(connection, attempt_of(game))
        if not game.playing:
            _count_finish(connection, game)


def _count_finish(connection: Connection, game: StoredGame) -> None:
    result = result_of(game)
    if game.counted and result.won:
        # Walking away from a game ends a streak just as losing it does.
        which = {"player": game.player_id, "game": game.game, "number": game.number}
        before = connection.execute(_GAME_BEFORE, which | {"at": result.finished_at}).first()
        if before and not (
            before.status == Status.WON and before.finished_at <= result.finished_at
        ):
            result = result._replace(follows_a_miss=True)
    count_finish(connection, attempt_of(game), result)


def attempt_of(game: StoredGame) -> Attempt:
    assert game.started_at is not None
    return Attempt(game.player_id, game.rules, game.winnable, game.started_at, game.counted)


def result_of(game: StoredGame) -> Result:
    assert game.finished_at is not None
    return Result(
        game_number=game.number,
        finished_at=game.finished_at,
        won=game.status == Status.WON,
        score=game.score,
        moves=game.moves,
        millis=game.millis,
        ranked=game.ranked,
        pure=not (game.undos or game.hints),
        # After its day the seed is public, and the result proves nothing.
        day=game.day if game.finished_at < (game.secret_until or 0) else None,
    )
