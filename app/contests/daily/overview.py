"""All of a day's deals with their boards, and a player's calendar."""

from datetime import date

from pydantic import BaseModel, Field
from sqlalchemy import Connection, case, func, select, true

from app import clock
from app.contests.daily.deals import games_of_day, levels_of_day, tries_at
from app.contests.daily.progress import DealProgress, progress_at
from app.contests.daily.variants import daily_variants, picks_for
from app.db.tables import games
from app.levels import Level
from app.play.awarding import IN_TIME
from app.play.listing import TOUCHED
from app.play.stored import GAMES_AND_CONTESTS
from app.rules.game import Game
from app.rules.history import Status
from app.standings.boards import daily_board
from app.standings.reading import BoardPage, ScoreRow, score_page
from app.standings.trophies import Month, days_won_by

_LEADERS = 3
# The board of a deal that has not been drawn, which takes no query.
_NOBODY = BoardPage[ScoreRow](rows=[], you=None, page=1, next=None)
_WON = games.c.status == Status.WON.value
_FOR_STREAK = _WON & IN_TIME


class DayCount(BaseModel):
    played: int = Field(description="Deals with a move made, on the day or later.")
    won: int = Field(description="Wins that count for the streak.")


class DailyGame(DealProgress):
    board: BoardPage[ScoreRow]
    level: Level | None = Field(description="Null until the deal has been drawn.")


class Pick(BaseModel):
    game: str
    options: dict[str, str]


class Daily(BaseModel):
    day: date
    streak: int = Field(description="Days in a row, up to today or yesterday, with a deal won.")
    month: Month
    picks: list[Pick] = Field(description="The caller's three deals. They change only at midnight.")
    games: list[DailyGame] = Field(description="Each game's deal, with its default options.")
    presets: list[DailyGame] = Field(description="The other deals of Klondike and Spider.")
    calendar: dict[date, DayCount]
    unranked_wins: dict[date, int] = Field(
        description="Deals won, but not for the streak: too late, or as a guest."
    )


def daily_of(
    connection: Connection, player_id: int | None, day: date, whole_calendar: bool = True
) -> Daily:
    """The calendar is whole, or that of the day's month."""
    variants, days = daily_variants(), days_won_by(connection, player_id)
    entries = dict(zip(variants, entries_of(connection, player_id, day, variants), strict=True))
    month = None if whole_calendar else f"{day:%Y-%m}"
    calendar, unranked_wins = _calendar(connection, player_id, month)
    return Daily(
        day=day,
        streak=days.streak(clock.today()),
        month=days.month(day),
        picks=[Pick(game=one.id, options=one.options) for one in picks_for(connection, player_id)],
        games=[entry for rules, entry in entries.items() if not rules.changed_options],
        presets=[entry for rules, entry in entries.items() if rules.changed_options],
        calendar=calendar,
        unranked_wins=unranked_wins,
    )


def entries_of(
    connection: Connection, player_id: int | None, day: date, variants: list[Game]
) -> list[DailyGame]:
    played, levels = games_of_day(connection, player_id, day), levels_of_day(connection, day)

    def leaders(rules: Game) -> BoardPage[ScoreRow]:
        return score_page(connection, daily_board(rules, day), player_id, size=_LEADERS)

    return [
        DailyGame(
            **dict(progress_at(rules, day, tries_at(played, rules))),
            board=leaders(rules) if rules in levels else _NOBODY,
            level=levels.get(rules),
        )
        for rules in variants
    ]


def daily_totals(connection: Connection, player_id: int) -> tuple[int, int]:
    """How many deals were played ranked, and how many of those won in time for the streak."""
    ranked = (games.c.player_id == player_id, games.c.deal_day.is_not(None), games.c.ranked)
    query = select(func.count(), func.count(case((_FOR_STREAK, 1)))).select_from(GAMES_AND_CONTESTS)
    played, won = connection.execute(query.where(*ranked, TOUCHED)).one()
    return played, won


def _calendar(
    connection: Connection, player_id: int | None, month: str | None
) -> tuple[dict[date, DayCount], dict[date, int]]:
    deal, dealt_for = games.c.game + " " + games.c.options, games.c.deal_day
    deals = [func.count(case((which, deal)).distinct()) for which in (true(), _FOR_STREAK, _WON)]
    in_month = dealt_for.between(f"{month}-01", f"{month}-31") if month else dealt_for.is_not(None)
    query = (
        select(dealt_for, *deals)
        .select_from(GAMES_AND_CONTESTS)
        .where(games.c.player_id == player_id, TOUCHED, in_month)
        .group_by(dealt_for)
    )
    calendar, unranked_wins = {}, {}
    for day, played, for_streak, won in connection.execute(query):
        calendar[date.fromisoformat(day)] = DayCount(played=played, won=for_streak)
        if won > for_streak:
            unranked_wins[date.fromisoformat(day)] = won - for_streak
    return calendar, unranked_wins
