"""The one place where a game starts to count, and the one place where it finishes."""

from sqlalchemy import Connection, delete

from app.db.tables import steps
from app.play.awarding import count_win
from app.play.daily_credit import Credit, credit_of
from app.play.state import Ending, StoredGame
from app.play.stored import save
from app.play.turns import ending_of
from app.players.identity import lock_player
from app.rules.history import Status
from app.standings.boards import standing, time_by_hand
from app.standings.streaks import Counted, Streak, game_before, streak_through
from app.standings.totals import Attempt, Result, count_finish, count_start


def start(connection: Connection, game: StoredGame, now: int) -> None:
    """Call with the game locked, on every move, hint and verdict; only the first has effect."""
    if game.started_at is not None:
        return
    game.started_at = now
    game.counted = game.ranked and game.contest is None
    lock_player(connection, game.player_id)
    before = None
    if game.counted:
        before = game_before(connection, game.player_id, game.game)
        game.ordinal = before.ordinal + 1 if before else 1
    save(connection, [game], "started_at", "counted", "ordinal")
    _count_start(connection, game, before)


def finish(
    connection: Connection, game: StoredGame, now: int, ending: Ending | None = None
) -> None:
    """Call with the game locked, in the transaction of the move that ended it."""
    game.finished_at, game.ending = now, (ending or ending_of(game)).value
    save(connection, [game], "status", "finished_at", "ending")
    connection.execute(delete(steps).filter_by(game_number=game.number))
    if game.started_at is not None:
        lock_player(connection, game.player_id)
        if game.status == Status.WON:
            count_win(connection, game)
        result = result_of(game)._replace(earlier_streak=_earlier_streak(connection, game))
        count_finish(connection, attempt_of(game), result)


def recount(connection: Connection, game: StoredGame) -> None:
    """Add a game, as far as it has got, to totals that hold only games that began before it."""
    if game.started_at is None:
        return
    before = None
    if game.counted and game.ordinal:
        before = game_before(connection, game.player_id, game.game, game.ordinal)
    _count_start(connection, game, before)
    if not game.playing:
        count_finish(connection, attempt_of(game), result_of(game))


def _count_start(connection: Connection, game: StoredGame, before: Counted | None) -> None:
    follows_a_miss = before is not None and not before.won
    count_start(connection, attempt_of(game)._replace(follows_a_miss=follows_a_miss))


def _earlier_streak(connection: Connection, game: StoredGame) -> Streak | None:
    latest = game_before(connection, game.player_id, game.game) if game.counted else None
    if latest is None or game.ordinal is None or game.ordinal == latest.ordinal:
        return None
    if not Counted(game.ordinal, game.status, game.ranked).won:
        return Streak(0, is_current=False)
    return streak_through(connection, game.player_id, game.game, game.ordinal, latest)


def attempt_of(game: StoredGame) -> Attempt:
    assert game.started_at is not None
    return Attempt(
        game.player_id, game.rules, game.winnable, game.started_at, game.counted, level=game.level
    )


def result_of(game: StoredGame) -> Result:
    assert game.finished_at is not None
    won, day = game.status == Status.WON, game.deal_day if credit_of(game) is Credit.BOARD else None
    return Result(
        game_number=game.number,
        finished_at=game.finished_at,
        won=won,
        score=game.score,
        moves=game.moves,
        millis=game.millis,
        ranked=game.ranked,
        pure=not (game.undos or game.hints),
        day=day,
        points=standing(game.rules, won, game.score, game.position).points if day else None,
        has_a_score=won or not game.rules.ranks_by_progress,
        elapsed=time_by_hand(game.finished_at - game.created_at, game.millis, game.version),
    )
