"""How a player has done at the daily deals."""

from datetime import date, timedelta

from pydantic import BaseModel, Field
from sqlalchemy import Connection, case, func, select

from app import clock
from app.daily.deals import tries_of
from app.db.tables import games
from app.play.listing import Summary, summary_of
from app.play.stored import StoredGame
from app.rules.games import GAMES
from app.rules.history import Status
from app.standings.boards import daily_board
from app.standings.reading import BoardPage, ScoreRow, score_page

_LEADERS = 3


class DayCount(BaseModel):
    played: int
    won: int = Field(description="Ranked, and before the day was over.")


class DailyGame(BaseModel):
    game: str
    yours: Summary | None
    result: str | None = Field(description="A line to paste into a chat. It gives no card away.")
    board: BoardPage[ScoreRow]


class Daily(BaseModel):
    day: date
    streak: int = Field(description="Days in a row, up to today or yesterday, with a deal won.")
    games: list[DailyGame]
    calendar: dict[date, DayCount]


def daily_of(connection: Connection, player_id: int | None, day: date) -> Daily:
    tries = tries_of(connection, player_id, day)
    calendar = _calendar(connection, player_id)
    entries = [
        DailyGame(
            game=game,
            yours=summary_of(tries[game]) if game in tries else None,
            result=result_line(tries[game]) if game in tries else None,
            board=score_page(connection, daily_board(game, day), player_id, size=_LEADERS),
        )
        for game in GAMES
    ]
    return Daily(day=day, streak=_streak(calendar), games=entries, calendar=calendar)


def result_line(game: StoredGame) -> str | None:
    if game.playing:
        return None
    minutes, seconds = divmod(game.millis // clock.SECOND, 60)
    outcome = "🏆 Won" if game.status == Status.WON else "🃏 Not this time"
    figures = f"score {game.score} · {game.moves} moves · {minutes}:{seconds:02}"
    return f"Patience daily {game.rules.name}, {game.day}\n{outcome} · {figures}"


def _calendar(connection: Connection, player_id: int | None) -> dict[date, DayCount]:
    in_time = (games.c.status == Status.WON.value) & (games.c.finished_at < games.c.secret_until)
    kinds = func.count(games.c.game.distinct())
    kinds_won = func.count(case((in_time & games.c.ranked, games.c.game)).distinct())
    query = select(games.c.day, kinds, kinds_won).filter_by(player_id=player_id)
    rows = connection.execute(query.where(games.c.day.is_not(None)).group_by(games.c.day))
    return {date.fromisoformat(day): DayCount(played=played, won=won) for day, played, won in rows}


def _streak(calendar: dict[date, DayCount]) -> int:
    won = {day for day, count in calendar.items() if count.won}
    today = clock.today()
    last = today if today in won else today - timedelta(days=1)
    streak = 0
    while last - timedelta(days=streak) in won:
        streak += 1
    return streak
