"""How much the site is used. Bots and their games are left out."""

from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, distinct, func, select

from app import clock
from app.db.tables import games, players
from app.players.identity import IS_SOMEBODY

_DAYS = 14


class Day(NamedTuple):
    day: date
    # Those who started a game.
    players: int
    new_players: int
    games: int


class Figures(NamedTuple):
    accounts: int
    guests: int
    games: int
    database_bytes: int
    # Today first.
    days: list[Day]


def figures(connection: Connection) -> Figures:
    """It reads every game's row: an index for it would be paid for by each first move."""
    days = [clock.today() - timedelta(days=ago) for ago in range(_DAYS)]
    starts = [clock.end_of(day - timedelta(days=1)) for day in days]

    def days_ago(moment: ColumnElement[int]) -> ColumnElement[int]:
        since = ((moment >= start, ago) for ago, start in enumerate(starts))
        return case(*since, else_=_DAYS).label("ago")

    started = (
        select(days_ago(games.c.started_at), games.c.player_id)
        .join(players)
        .where(games.c.started_at.is_not(None), players.c.bot_strength.is_(None))
        .subquery()
    )
    played = connection.execute(
        select(started.c.ago, func.count(distinct(started.c.player_id)), func.count()).group_by(
            started.c.ago
        )
    ).all()
    joined = (
        select(days_ago(players.c.created_at), players.c.password_hash)
        .where(IS_SOMEBODY)
        .subquery()
    )
    came = connection.execute(
        select(joined.c.ago, func.count(), func.count(joined.c.password_hash)).group_by(
            joined.c.ago
        )
    ).all()
    players_on = {ago: number for ago, number, _ in played}
    games_on = {ago: number for ago, _, number in played}
    new_on = {ago: number for ago, number, _ in came}
    accounts = sum(number for *_, number in came)
    return Figures(
        accounts=accounts,
        guests=sum(new_on.values()) - accounts,
        games=sum(games_on.values()),
        database_bytes=_size(connection),
        days=[
            Day(day, players_on.get(ago, 0), new_on.get(ago, 0), games_on.get(ago, 0))
            for ago, day in enumerate(days)
        ],
    )


def _size(connection: Connection) -> int:
    query = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }[connection.dialect.name]
    return int(connection.exec_driver_sql(query).scalar_one())
