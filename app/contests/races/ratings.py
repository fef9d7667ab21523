"""A rating for each player and game, by openskill's Plackett-Luce model.

The seats say which races were rated, and in what order. All else can be worked out again.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from openskill.models import PlackettLuce
from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, func, select, update

from app.db.tables import racers, races, ratings
from app.db.upsert import upsert

SHORTEST_RATED_SECONDS = 300
PROVISIONAL_RACES = 5
# So many of a player's rated races are searched for earlier meetings with a rival.
_MEETINGS_REMEMBERED = 50
# The library's proportions, on a scale that chess has made familiar.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=125, tau=2.5)


class Rating(BaseModel):
    rating: int
    races: int = Field(description="Rated ones.")
    provisional: bool


def ratings_of(connection: Connection, player_id: int | None) -> dict[str, Rating]:
    """By game, the most raced first."""
    query = select(ratings).filter_by(player_id=player_id).order_by(ratings.c.races.desc(), "game")
    return {
        row.game: Rating(
            rating=round(row.mu), races=row.races, provisional=row.races < PROVISIONAL_RACES
        )
        for row in connection.execute(query)
    }


def rate_race(connection: Connection, race_id: str, game: str, player_ids: Sequence[int]) -> None:
    """Rate these players by their places. The caller holds their locks."""
    if len(player_ids) < 2:
        return
    latest = select(func.max(racers.c.rating_order)).where(racers.c.rating_order.is_not(None))
    order = 1 + max(connection.scalar(latest.filter_by(player_id=one)) or 0 for one in player_ids)
    seats = update(racers).filter_by(race_id=race_id).where(racers.c.player_id.in_(player_ids))
    connection.execute(seats.values(rating_order=order))
    _apply(connection, race_id, game, order)


def rate_all_again(connection: Connection) -> None:
    connection.execute(delete(ratings))
    rated = select(races.c.id, races.c.game, racers.c.rating_order).join_from(racers, races)
    rated = rated.where(racers.c.rating_order.is_not(None)).distinct()
    for race_id, game, order in connection.execute(rated.order_by(racers.c.rating_order)).all():
        _apply(connection, race_id, game, order)


def _apply(connection: Connection, race_id: str, game: str, order: int) -> None:
    seats = select(racers.c.player_id, racers.c.place).filter_by(race_id=race_id)
    seats = seats.filter_by(rating_order=order).order_by(racers.c.seat)
    places: dict[int, int] = dict(connection.execute(seats).all())
    stored = select(ratings).filter_by(game=game).where(ratings.c.player_id.in_(places))
    known = {row.player_id: row for row in connection.execute(stored)}
    before = [
        (known[one].mu, known[one].sigma) if one in known else (_MODEL.mu, _MODEL.sigma)
        for one in places
    ]
    after = _MODEL.rate(
        [[_MODEL.rating(*old)] for old in before], list(map(float, places.values()))
    )
    for player_id, (mu, sigma), (new,) in zip(places, before, after, strict=True):
        met = _meetings(connection, player_id, game, order)
        weight = fmean(2 / (2 + met[rival]) for rival in places if rival != player_id)
        row = {
            "player_id": player_id,
            "game": game,
            "mu": (new_mu := mu + weight * (new.mu - mu)),
            "sigma": sigma + weight * (new.sigma - sigma),
            "races": known[player_id].races + 1 if player_id in known else 1,
        }
        upsert(connection, ratings, [row])
        seat = update(racers).filter_by(race_id=race_id, player_id=player_id)
        shown = {"rating": round(new_mu), "rating_change": round(new_mu) - round(mu)}
        connection.execute(seat.values(shown))


def _meetings(connection: Connection, player_id: int, game: str, order: int) -> Counter[int]:
    """How often the player has lately met each rival in this game."""
    earlier = (
        select(racers.c.race_id)
        .join_from(racers, races)
        .where(racers.c.player_id == player_id, racers.c.rating_order < order, races.c.game == game)
        .order_by(racers.c.rating_order.desc())
        .limit(_MEETINGS_REMEMBERED)
    )
    in_those = racers.c.race_id.in_(connection.scalars(earlier).all())
    seats = connection.execute(select(racers.c.player_id, racers.c.rating_order).where(in_those))
    return Counter(rival for rival, was_rated in seats if was_rated)
