"""A round and its table, as a member is shown them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app.contests.clubs.club import Member, members_of
from app.contests.clubs.deals import StoredDeal, deals_of
from app.contests.clubs.rounds import StoredRound, open_round_of
from app.contests.clubs.scoring import rank_among
from app.contests.clubs.tries import StoredTry, scored_tries, totals, tries_so_far
from app.db.tables import club_members, club_results
from app.generated_names import NAMELESS
from app.levels import Level
from app.message_field import MessageText
from app.players.names import name_key


class ClubDeal(BaseModel):
    number: int
    game: str
    options: dict[str, str]
    level: Level | None


class ClubTry(BaseModel):
    points: int | None = Field(description="Null while the game is in play.")
    won: bool
    game_id: str | None = Field(description="Null while the caller may not watch it.")


class ClubStanding(BaseModel):
    rank: int
    name: MessageText
    points: int
    member_id: int
    is_you: bool
    tries: list[ClubTry | None] = Field(description="One for each deal. Null if it was not begun.")


class Round(BaseModel):
    number: int
    opened_at: int
    ends_at: int = Field(description="In ms since 1970. For a past round, when it did end.")
    deals: list[ClubDeal]
    standings: list[ClubStanding]

    @property
    def yours(self) -> ClubStanding | None:
        return next((row for row in self.standings if row.is_you), None)

    @property
    def yet_to_play(self) -> list[ClubStanding]:
        return [row for row in self.standings if not (row.is_you or any(row.tries))]

    @property
    def winners(self) -> list[ClubStanding]:
        return [row for row in self.standings if row.rank == 1 and row.points]


def present_open_round(connection: Connection, viewer: Member) -> Round:
    round = open_round_of(connection, viewer.club_id)
    names = {member.id: member.nickname for member in members_of(connection, viewer.club_id)}
    deals, tries = deals_of(connection, [round.id]), tries_so_far(connection, round.id)
    return _round(round, deals, tries, names, totals(names, tries), viewer)


def present_past_rounds(
    connection: Connection, rounds: Sequence[StoredRound], viewer: Member
) -> list[Round]:
    ids = [round.id for round in rounds]
    deals = deals_of(connection, ids)
    tries = scored_tries(connection, [deal.id for deal in deals])
    results = select(*club_results.c["round_id", "member_id", "points"], club_members.c.nickname)
    results = results.join(club_members).where(club_results.c.round_id.in_(ids))
    names: dict[int, str] = {}
    points: dict[int, dict[int, int]] = defaultdict(dict)
    for row in connection.execute(results):
        names[row.member_id] = NAMELESS if row.nickname == NAMELESS else row.nickname
        points[row.round_id][row.member_id] = row.points
    return [
        _round(r, [d for d in deals if d.round_id == r.id], tries, names, points[r.id], viewer)
        for r in rounds
    ]


def _round(
    round: StoredRound,
    deals: Sequence[StoredDeal],
    tries: Collection[StoredTry],
    names: Mapping[int, str],
    points: Mapping[int, int],
    viewer: Member,
) -> Round:
    found = {(each.deal_id, each.member_id): each for each in tries}

    def try_at(deal: StoredDeal, member_id: int) -> ClubTry | None:
        if (one := found.get((deal.id, member_id))) is None:
            return None
        may_watch = round.is_over or member_id == viewer.id
        return ClubTry(points=one.points, won=one.won, game_id=one.game_id if may_watch else None)

    return Round(
        number=round.number,
        opened_at=round.opened_at,
        ends_at=round.ends_at,
        deals=[
            ClubDeal(number=d.number, game=d.game, options=dict(d.rules.options), level=d.level)
            for d in deals
        ],
        standings=[
            ClubStanding(
                rank=rank_among(points[member_id], points.values()),
                name=names[member_id],
                points=points[member_id],
                member_id=member_id,
                is_you=member_id == viewer.id,
                tries=[try_at(deal, member_id) for deal in deals],
            )
            for member_id in sorted(points, key=lambda m: (-points[m], name_key(names[m]), m))
        ],
    )
