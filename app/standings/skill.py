"""Skill apart from luck: what the reviews of a player's games add up to."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, Select, case, func, select

from app import clock
from app.db.tables import contests, games, reviews
from app.standings.first_tries import first_tries

_WON = games.c.status == "won"
_CHOSEN_MOVES = games.c.depth - reviews.c.hinted_moves


class Skill(BaseModel):
    """Of reviewed first tries outside races, but for those that hints mostly played."""

    reviewed: int = 0
    reviewed_won: int = 0
    expected_wins: float = Field(
        default=0, description="Those of fair play: the sum of the reviewed deals' first chances."
    )
    mistakes_per_game: float | None = None
    chosen_moves: int = Field(default=0, description="Those that no hint gave, and were kept.")
    mistakes_per_100_moves: float | None = Field(default=None, description="Of the chosen ones.")


class ReviewedGame(BaseModel):
    game_id: str
    started_at: datetime
    won: bool
    chance: float
    mistakes: int


def skill_of(connection: Connection, player_id: int | None, game: str | None) -> Skill:
    sums = func.sum(reviews.c.chance), func.sum(reviews.c.mistakes), func.sum(_CHOSEN_MOVES)
    query = _reviewed(player_id, game, func.count(), func.count(case((_WON, 1))), *sums)
    count, won, expected, mistakes, chosen = connection.execute(query).one()
    if not count:
        return Skill()
    return Skill(
        reviewed=count,
        reviewed_won=won,
        expected_wins=round(expected, 3),
        mistakes_per_game=round(mistakes / count, 2),
        chosen_moves=chosen,
        mistakes_per_100_moves=round(100 * mistakes / chosen, 2),
    )


def reviewed_games(
    connection: Connection, player_id: int | None, game: str | None, most: int
) -> list[ReviewedGame]:
    """The latest, oldest first."""
    began = func.coalesce(games.c.started_at, games.c.created_at)
    query = _reviewed(
        player_id, game, games.c.id, began, _WON, reviews.c.chance, reviews.c.mistakes
    )
    rows = connection.execute(query.order_by(games.c.number.desc()).limit(most)).all()
    return [
        ReviewedGame(
            game_id=game_id, started_at=clock.moment(at), won=won, chance=chance, mistakes=mistakes
        )
        for game_id, at, won, chance, mistakes in reversed(rows)
    ]


def _reviewed(
    player_id: int | None, game: str | None, *columns: ColumnElement[Any]
) -> Select[*tuple[Any, ...]]:
    """Without the few whose chance at the deal is not known."""
    of_kind = [games.c.game == game] if game else []
    return (
        select(*columns)
        .select_from(games.join(reviews).outerjoin(contests))
        .where(games.c.number.in_(first_tries(player_id, *of_kind)), reviews.c.chance.is_not(None))
        # A rival's win cuts a race short, which says nothing of the player against the deal.
        .where(contests.c.live.is_not(True), reviews.c.hinted_moves < _CHOSEN_MOVES)
    )
