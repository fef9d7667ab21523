"""Adds a game to the running totals: once when it starts, once when it finishes.

The caller holds the player's lock.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Table, bindparam, delete, select

from app import clock
from app.db.tables import games, high_scores, players, tallies, win_rates
from app.db.upsert import upsert
from app.rules.game import Game
from app.standings.boards import (
    Board,
    Order,
    Period,
    Standing,
    daily_board,
    daily_merit,
    game_board,
    moves_merit,
    score_merit,
    time_merit,
    win_rate_merit,
)
from app.standings.streaks import Streak

# A day or week that is over is kept up this much longer, in case the clock is set back into it.
_KEPT_AFTER_END = 10 * clock.HOUR


class Attempt(NamedTuple):
    """A game that has been started, as far as standings care."""

    player_id: int
    game: Game
    winnable: bool
    started_at: int
    # Whether it is one of the games played on the ordinary boards.
    counted: bool
    # The counted game before it is still open, or was not won.
    follows_a_miss: bool = False
    level: str | None = None


class Result(NamedTuple):
    game_number: int
    finished_at: int
    won: bool
    score: int
    moves: int
    millis: int
    ranked: bool
    # Played with no undo and no hint.
    pure: bool
    # Set for a daily deal finished on its day.
    day: str | None
    # Starts the streak anew, for an attempt that did not say so.
    follows_a_miss: bool = False
    # What orders it on the day's board, where that is not its score.
    points: int | None = None
    # Set if a later game has begun since: the streak that this one is part of.
    earlier_streak: Streak | None = None
    # False for a game not won where moves cost points: giving up at once would score best.
    has_a_score: bool = True
    # Its total time: from the deal, by the wall clock. None where that proves nothing.
    elapsed: int | None = None


@dataclass
class Tally:
    """One player's figures in one game. `other_` ones cover games outside the ordinary boards."""

    player_id: int
    game: str
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_score: int | None = None
    # In total time, as on the boards.
    best_millis: int | None = None
    fewest_moves: int | None = None
    other_played: int = 0
    other_won: int = 0

    def add(self, result: Result) -> None:
        won = result.won and result.ranked
        before = 0 if result.follows_a_miss else self.streak
        streak = result.earlier_streak or Streak(before + 1 if won else 0, is_current=True)
        self.best_streak = max(self.best_streak, streak.length)
        if streak.is_current:
            self.streak = streak.length
        if (
            result.ranked
            and result.has_a_score
            and (self.best_score is None or result.score > self.best_score)
        ):
            self.best_score = result.score
        if won:
            self.won += 1
            if result.elapsed is not None:
                self.best_millis = min(result.elapsed, self.best_millis or result.elapsed)
            self.fewest_moves = min(result.moves, self.fewest_moves or result.moves)


_TALLY = select(tallies).filter_by(player_id=bindparam("player"), game=bindparam("game"))
_IS_PROGRAM = select(players.c.is_program).filter_by(id=bindparam("player"))
_ROWS_ON_BOARDS = {
    table: select(table).where(
        table.c.player_id == bindparam("player"),
        table.c.period.in_(bindparam("periods", expanding=True)),
        table.c.board.in_(bindparam("names", expanding=True)),
    )
    for table in (high_scores, win_rates)
}


def count_start(connection: Connection, attempt: Attempt) -> None:
    """From here on the game is played and not won, so walking away hides no loss."""
    tally = _tally(connection, attempt.player_id, attempt.game.id)
    if attempt.counted:
        tally.played += 1
        if attempt.follows_a_miss:
            tally.streak = 0
        if not is_program(connection, attempt.player_id):
            boards = _boards(attempt, attempt.started_at, pure_too=True)
            add_to_win_rates(connection, attempt.player_id, boards, played=1)
    else:
        tally.other_played += 1
    upsert(connection, tallies, [asdict(tally)])


def count_finish(connection: Connection, attempt: Attempt, result: Result) -> None:
    tally = _tally(connection, attempt.player_id, attempt.game.id)
    if attempt.counted:
        tally.add(result)
    else:
        tally.other_won += result.won
    upsert(connection, tallies, [asdict(tally)])
    if not result.ranked or is_program(connection, attempt.player_id):
        return
    if result.day:
        points = result.score if result.points is None else result.points
        merit = daily_merit(Standing(result.won, points), result.moves, result.millis)
        _offer(connection, attempt, result, {daily_board(attempt.game, result.day): merit})
    if attempt.counted and result.has_a_score:
        boards = _boards(attempt, result.finished_at, result.pure)
        merits = {b.by(order): merit for order, merit in merits_of(result).items() for b in boards}
        _offer(connection, attempt, result, merits)
    if attempt.counted and result.won:
        # Credited to the period in which it was played, so that wins never exceed games.
        boards = _boards(attempt, attempt.started_at, result.pure)
        add_to_win_rates(connection, attempt.player_id, boards, won=1)


def count_others(connection: Connection, player_id: int, game: str, played: int, won: int) -> None:
    """Many games at once, none of which stands on a board."""
    tally = _tally(connection, player_id, game)
    tally.other_played += played
    tally.other_won += won
    upsert(connection, tallies, [asdict(tally)])


def merits_of(result: Result) -> dict[Order, int]:
    merits = {Order.SCORE: score_merit(result.score, result.moves, result.millis)}
    if result.won:
        merits[Order.MOVES] = moves_merit(result.moves, result.millis)
        if result.elapsed is not None:
            merits[Order.TIME] = time_merit(result.elapsed, result.moves)
    return merits


def is_program(connection: Connection, player_id: int) -> bool:
    """Programs have statistics, but stand on no board."""
    return bool(connection.scalar(_IS_PROGRAM, {"player": player_id}))


def add_to_win_rates(
    connection: Connection, player_id: int, boards: Sequence[Board], played: int = 0, won: int = 0
) -> None:
    present = _rows(connection, win_rates, player_id, boards)
    rows = []
    for board in boards:
        old = present.get(board)
        total, wins = played + (old.played if old else 0), won + (old.won if old else 0)
        if total:
            figures = {"played": total, "won": wins, "merit": win_rate_merit(wins, total)}
            rows.append(_key(player_id, board) | figures)
    upsert(connection, win_rates, rows)


def clear_past_periods(connection: Connection) -> None:
    oldest = _oldest_day_kept()
    for table in (high_scores, win_rates):
        for period in (Period.TODAY, Period.WEEK):
            past = (table.c.period > period.value, table.c.period < period.key(oldest))
            connection.execute(delete(table).where(*past))


def _offer(
    connection: Connection, attempt: Attempt, result: Result, merits: dict[Board, int]
) -> None:
    present = _rows(connection, high_scores, attempt.player_id, list(merits))

    def beats(merit: int, old: Row[*tuple[Any, ...]]) -> bool:
        if merit != old.merit:
            return bool(merit > old.merit)
        # Of two equal games the earlier stands, in whatever order they are counted.
        finished_at = connection.scalar(
            select(games.c.finished_at).filter_by(number=old.game_number)
        )
        return (result.finished_at, result.game_number) < (finished_at or 0, old.game_number)

    rows = [
        _key(attempt.player_id, board) | {"merit": merit, "game_number": result.game_number}
        for board, merit in merits.items()
        if board not in present or beats(merit, present[board])
    ]
    upsert(connection, high_scores, rows)


def _boards(attempt: Attempt, at: int, pure_too: bool) -> list[Board]:
    """The boards still kept that this moment belongs to."""
    day, oldest = clock.day_of(at), _oldest_day_kept()
    return [
        game_board(
            attempt.game, period, day, pure=pure, winnable=attempt.winnable, level=attempt.level
        )
        for period in Period
        if period.key(day) >= period.key(oldest)
        for pure in ((False, True) if pure_too else (False,))
    ]


def _oldest_day_kept() -> date:
    return clock.day_of(clock.now() - _KEPT_AFTER_END)


def _key(player_id: int, board: Board) -> dict[str, object]:
    return {"player_id": player_id, "period": board.period, "board": board.name}


def _rows(
    connection: Connection, table: Table, player_id: int, boards: Sequence[Board]
) -> dict[Board, Row[*tuple[Any, ...]]]:
    periods, names = (list(set(column)) for column in zip(*boards, strict=True))
    values = {"player": player_id, "periods": periods, "names": names}
    rows = connection.execute(_ROWS_ON_BOARDS[table], values)
    return {Board(row.period, row.board): row for row in rows}


def _tally(connection: Connection, player_id: int, game: str) -> Tally:
    row = connection.execute(_TALLY, {"player": player_id, "game": game}).first()
    return Tally(*row) if row else Tally(player_id, game)
