"""Members' tries at a round's deals, with their points."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.contests.clubs.club import IS_MEMBER
from app.contests.clubs.scoring import points_of_deal
from app.db.tables import club_deals, club_members, club_tries, games
from app.play.state import StoredGame
from app.play.stored import games_where
from app.rules.history import Status


class StoredTry(NamedTuple):
    deal_id: int
    member_id: int
    # None while it is in play.
    points: int | None
    won: bool
    game_id: str


def tries_so_far(connection: Connection, round_id: int) -> list[StoredTry]:
    """In the open round, scored from the games as they are now. Who has left does not count."""
    query = (
        select(*club_tries.c["game_number", "deal_id", "member_id"])
        .join(club_deals)
        .join(club_members, club_members.c.id == club_tries.c.member_id)
        .where(club_deals.c.round_id == round_id, IS_MEMBER)
    )
    rows = {row.game_number: row for row in connection.execute(query)}
    by_deal: dict[int, dict[int, StoredGame]] = defaultdict(dict)
    for game in games_where(connection, games.c.number.in_(rows)):
        by_deal[rows[game.number].deal_id][rows[game.number].member_id] = game
    return [
        StoredTry(deal_id, member, points, played[member].status == Status.WON, played[member].id)
        for deal_id, played in by_deal.items()
        for member, points in points_of_deal(played).items()
    ]


def scored_tries(connection: Connection, deal_ids: Collection[int]) -> list[StoredTry]:
    """In rounds that are over, as they were scored then."""
    query = (
        select(*club_tries.c["deal_id", "member_id", "points", "won"], games.c.id)
        .join(games, games.c.number == club_tries.c.game_number)
        .where(club_tries.c.deal_id.in_(deal_ids), club_tries.c.points.is_not(None))
    )
    return [StoredTry._make(row) for row in connection.execute(query)]


def totals(member_ids: Collection[int], tries: Collection[StoredTry]) -> dict[int, int]:
    points = dict.fromkeys(member_ids, 0)
    for each in tries:
        points[each.member_id] += each.points or 0
    return points
