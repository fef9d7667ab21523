"""A club as a member is shown it, and a player's clubs in brief."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from app.contests.clubs.club import IS_MEMBER, StoredClub, clubs_where, has_member, membership
from app.contests.clubs.racing import ClubRace, races_of
from app.contests.clubs.rounds import rounds_where
from app.contests.clubs.standings import Round, present_open_round, present_past_rounds
from app.db.tables import club_members, club_rounds, players
from app.levels import Level
from app.players.names import name_key

ROUNDS_A_PAGE = 10


class ClubGame(BaseModel):
    game: str
    options: dict[str, str]


class ClubMember(BaseModel):
    id: int
    name: str
    is_you: bool
    has_account: bool
    has_card: bool = Field(description="One that still works, and that the organiser can replace.")


class Club(BaseModel):
    id: str
    name: str
    games: list[ClubGame]
    level: Level | None
    deals: int = Field(description="How many a round has.")
    closed: bool = Field(description="To new members.")
    is_organiser: bool
    code: str | None = Field(description="For the organiser: the invitation.")
    url: str | None = Field(description="For the organiser: the invitation as a link.")
    members: list[ClubMember] | None = Field(description="For the organiser.")
    round: Round
    past: list[Round] = Field(description="The latest first. `before` gives earlier ones.")
    races: list[ClubRace]


class ClubSummary(BaseModel):
    id: str
    name: str
    ends_at: int
    deals_left: int = Field(description="Those that the caller has not finished.")
    rank: int
    points: int
    members: int
    races: list[ClubRace]


def present_club(
    connection: Connection,
    club_id: str,
    viewer: int | None,
    site: str,
    before: int | None = None,
    past: int = ROUNDS_A_PAGE,
) -> Club:
    """With as many as `past` rounds that are over, and numbered below `before`."""
    club, member = held = membership(connection, club_id, viewer)
    earlier = [club_rounds.c.number < before] if before else []
    rounds = rounds_where(connection, club.id, club_rounds.c.is_over, *earlier, limit=past)
    return Club(
        id=club.id,
        name=club.name,
        games=[ClubGame(game=rules.id, options=dict(rules.options)) for rules in club.variants],
        level=club.level,
        deals=club.deals,
        closed=club.closed,
        is_organiser=held.is_organiser,
        code=club.code if held.is_organiser else None,
        url=f"{site}/clubs/join/{club.code}" if held.is_organiser else None,
        members=_members(connection, club) if held.is_organiser else None,
        round=present_open_round(connection, member),
        past=present_past_rounds(connection, rounds, member),
        races=races_of(connection, club),
    )


def club_summaries(connection: Connection, player_id: int | None) -> list[ClubSummary]:
    if player_id is None:
        return []
    theirs = sorted(clubs_where(connection, has_member(player_id)), key=lambda c: name_key(c.name))
    return [_summary(connection, club, player_id) for club in theirs]


def _summary(connection: Connection, club: StoredClub, player_id: int) -> ClubSummary:
    round = present_open_round(connection, membership(connection, club.id, player_id).member)
    assert round.yours
    return ClubSummary(
        id=club.id,
        name=club.name,
        ends_at=round.ends_at,
        deals_left=sum(one is None or one.points is None for one in round.yours.tries),
        rank=round.yours.rank,
        points=round.yours.points,
        members=len(round.standings),
        races=races_of(connection, club),
    )


def _members(connection: Connection, club: StoredClub) -> list[ClubMember]:
    query = select(club_members, players.c.password_hash.is_not(None).label("has_account"))
    query = query.join(players).where(club_members.c.club_id == club.id, IS_MEMBER)
    return [
        ClubMember(
            id=row.id,
            name=row.nickname,
            is_you=row.player_id == club.organiser_id,
            has_account=row.has_account,
            has_card=row.card_hash is not None and not row.has_account,
        )
        for row in sorted(connection.execute(query), key=lambda row: name_key(row.nickname))
    ]
