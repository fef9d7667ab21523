"""How a player has done at the daily deals."""

from datetime import date, timedelta

from pydantic import BaseModel, Field
from sqlalchemy import Connection, case, func, select, true, union_all

from app import clock
from app.contests.daily.deals import every_try_of, levels_of_day
from app.db.tables import games
from app.levels import Level
from app.play.daily_credit import STREAK_GRACE, Credit, credit_of, note_on
from app.play.listing import TOUCHED
from app.play.outcome import outcome_of
from app.play.state import StoredGame
from app.play.summary import Summary, summary_of
from app.rules.games import GAMES
from app.rules.history import Status
from app.rules.serialization import unpack
from app.standings.boards import daily_board
from app.standings.reading import BoardPage, ScoreRow, score_page

_LEADERS = 3
_WON = games.c.status == Status.WON.value
# The wins to which `credit_of` gives the board or the streak.
_FOR_STREAK = _WON & games.c.ranked & (games.c.finished_at < games.c.board_closes_at + STREAK_GRACE)
_OFF_THE_BOARD = {
    Credit.STREAK: " (after the board closed)",
    Credit.TOO_LATE: " (unranked)",
    Credit.UNRANKED: " (unranked)",
}


class DayCount(BaseModel):
    played: int = Field(description="Deals with a move made, on the day or later.")
    won: int = Field(description="Wins that count for the streak.")


class DailyGame(BaseModel):
    game: str
    yours: Summary | None
    result: str | None = Field(description="A line to paste into a chat. It gives no card away.")
    board: BoardPage[ScoreRow]
    credit: Credit | None = Field(default=None, description="What `yours` counts for, once over.")
    reached: str | None = Field(default=None, description="Its score or progress, in words.")
    note: str | None = Field(default=None, description="Why `yours` is not on the board.")
    open_game_id: str | None = Field(default=None, description="A game of this deal to continue.")
    level: Level | None = Field(default=None, description="Null until the deal has been drawn.")


class Daily(BaseModel):
    day: date
    streak: int = Field(description="Days in a row, up to today or yesterday, with a deal won.")
    games: list[DailyGame]
    calendar: dict[date, DayCount]
    unranked_wins: dict[date, int] = Field(
        default={}, description="Deals won, but not for the streak: too late, or as a guest."
    )


def daily_of(connection: Connection, player_id: int | None, day: date) -> Daily:
    tries = every_try_of(connection, player_id, day)
    calendar, unranked_wins = _calendar(connection, player_id)
    levels = levels_of_day(connection, day)
    entries = [_entry(connection, player_id, kind, day, tries, levels) for kind in GAMES]
    return Daily(
        day=day,
        streak=_streak(calendar),
        games=entries,
        calendar=calendar,
        unranked_wins=unranked_wins,
    )


def daily_game_of(connection: Connection, player_id: int | None, kind: str, day: date) -> DailyGame:
    tries, levels = every_try_of(connection, player_id, day), levels_of_day(connection, day)
    return _entry(connection, player_id, kind, day, tries, levels)


def daily_totals(connection: Connection, player_id: int) -> tuple[int, int]:
    """How many deals were played ranked, and how many of those won in time for the streak."""
    ranked = (games.c.player_id == player_id, games.c.day.is_not(None), games.c.ranked, TOUCHED)
    query = select(func.count(), func.count(case((_FOR_STREAK, 1)))).where(*ranked)
    played, won = connection.execute(query).one()
    return played, won


def result_line(game: StoredGame) -> str | None:
    credit = credit_of(game)
    if credit in (None, Credit.NOT_PLAYED) or not game.has_known_rules:
        return None
    remark = _OFF_THE_BOARD.get(credit, "") if credit else ""
    heading = f"Patience daily {game.rules.name}, {game.day or game.past_day}"
    return f"{heading}\n{figures_line(game, remark)}"


def figures_line(game: StoredGame, remark: str = "") -> str:
    minutes, seconds = divmod(game.millis // clock.SECOND, 60)
    outcome = outcome_of(game)
    verdict = f"🏆 {outcome.words}" if outcome.is_win else "🃏 Not this time"
    return f"{verdict}{remark} · {_reached(game)} · {game.moves} moves · {minutes}:{seconds:02}"


def daily_streak(connection: Connection, player_id: int | None) -> int:
    return _streak(_calendar(connection, player_id)[0])


def _reached(game: StoredGame) -> str:
    """What orders the game on its board."""
    rules = game.rules
    if rules.ranks_by_progress and game.status != Status.WON:
        return f"{rules.progress(unpack(rules, game.position)):.0%} done"
    return f"score {game.score}"


def _entry(
    connection: Connection,
    player_id: int | None,
    kind: str,
    day: date,
    days_tries: list[StoredGame],
    levels: dict[str, Level],
) -> DailyGame:
    tries = [game for game in days_tries if game.game == kind]
    mine = max(tries, key=_worth_showing, default=None)
    return DailyGame(
        game=kind,
        yours=summary_of(mine) if mine else None,
        result=result_line(mine) if mine else None,
        board=score_page(connection, daily_board(kind, day), player_id, size=_LEADERS),
        credit=credit_of(mine) if mine else None,
        reached=_reached(mine) if mine and mine.has_known_rules else None,
        note=note_on(mine) if mine else None,
        open_game_id=next((game.id for game in tries if game.playing), None),
        level=levels.get(kind),
    )


def _worth_showing(game: StoredGame) -> tuple[bool, bool, bool]:
    """A win, as the calendar counts it; otherwise the day's own try, unless that was not played."""
    return game.status == Status.WON, not game.untouched, game.ranked


def _calendar(
    connection: Connection, player_id: int | None
) -> tuple[dict[date, DayCount], dict[date, int]]:
    tries = union_all(
        *(
            select(
                day.label("day"), games.c.game, _WON.label("won"), _FOR_STREAK.label("streak")
            ).where(games.c.player_id == player_id, day.is_not(None), TOUCHED)
            for day in (games.c.day, games.c.past_day)
        )
    ).subquery()
    kinds = [
        func.count(case((condition, tries.c.game)).distinct())
        for condition in (true(), tries.c.streak, tries.c.won)
    ]
    calendar, unranked_wins = {}, {}
    for day, played, for_streak, won in connection.execute(
        select(tries.c.day, *kinds).group_by(tries.c.day)
    ):
        calendar[date.fromisoformat(day)] = DayCount(played=played, won=for_streak)
        if won > for_streak:
            unranked_wins[date.fromisoformat(day)] = won - for_streak
    return calendar, unranked_wins


def _streak(calendar: dict[date, DayCount]) -> int:
    won = {day for day, count in calendar.items() if count.won}
    today = clock.today()
    last = today if today in won else today - timedelta(days=1)
    streak = 0
    while last - timedelta(days=streak) in won:
        streak += 1
    return streak
