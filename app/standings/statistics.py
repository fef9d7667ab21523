"""A player's own figures."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app import clock
from app.db.tables import games, tallies
from app.standings.skill import Skill, skill_of
from app.standings.totals import Tally

CHART_LENGTH = 60
# Fewer games show nothing but luck.
FEWEST_CHARTED = 10


class Statistics(BaseModel):
    """Ranked games outside daily deals and races, with any options, unless a field says not."""

    played: int
    won: int
    win_rate: float | None = Field(description="From 0 to 1.")
    streak: int | None = Field(description="Wins in a row. For one game only.")
    best_streak: int
    best_score: int | None = Field(
        description="Of finished games; of wins, where moves cost points."
    )
    best_seconds: float | None = Field(description="The fastest win, in total time.")
    fewest_moves: int | None = Field(description="Of wins.")
    other_played: int = Field(description="Unranked games, daily deals, races and challenges.")
    other_won: int
    all_played: int = Field(default=0, description="`played` and `other_played` together.")
    all_won: int = 0
    skill: Skill = Skill()


class ChartPoint(BaseModel):
    game_id: str
    started_at: datetime
    won: bool
    score: int
    is_open: bool = False


def tallies_of(connection: Connection, player_id: int | None) -> dict[str, Tally]:
    rows = connection.execute(select(tallies).filter_by(player_id=player_id))
    return {row.game: Tally(*row) for row in rows}


def summed(parts: Sequence[Tally]) -> Statistics:
    played, won = sum(part.played for part in parts), sum(part.won for part in parts)
    other_played = sum(part.other_played for part in parts)
    other_won = sum(part.other_won for part in parts)
    fastest = min(
        (part.best_millis for part in parts if part.best_millis is not None), default=None
    )
    return Statistics(
        played=played,
        won=won,
        win_rate=won / played if played else None,
        streak=sum(part.streak for part in parts) if len(parts) <= 1 else None,
        best_streak=max((part.best_streak for part in parts), default=0),
        best_score=max((p.best_score for p in parts if p.best_score is not None), default=None),
        best_seconds=None if fastest is None else round(fastest / 1000, 1),
        fewest_moves=min((p.fewest_moves for p in parts if p.fewest_moves), default=None),
        other_played=other_played,
        other_won=other_won,
        all_played=played + other_played,
        all_won=won + other_won,
    )


def statistics_of(connection: Connection, player_id: int | None, game: str | None) -> Statistics:
    """For one game, or for all of them together."""
    parts = tallies_of(connection, player_id).values()
    figures = summed([part for part in parts if game in (None, part.game)])
    return figures.model_copy(update={"skill": skill_of(connection, player_id, game)})


def chart_of(connection: Connection, player_id: int | None, game: str | None) -> list[ChartPoint]:
    """The latest games that the statistics count, in the order of their first moves."""
    query = select(games).filter_by(player_id=player_id, counted=True)
    if game:
        query = query.filter_by(game=game)
    rows = connection.execute(query.order_by(games.c.number.desc()).limit(CHART_LENGTH)).all()
    return [
        ChartPoint(
            game_id=row.id,
            started_at=clock.moment(row.started_at),
            won=row.ranked and row.status == "won",
            score=row.score,
            is_open=row.finished_at is None,
        )
        for row in sorted(rows, key=lambda row: (row.ordinal if game else row.started_at) or 0)
    ]
