"""Opening a round, and ending it. Its table is stored then, and nothing changes it afterwards."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from app import clock
from app.contests.clubs.club import (
    Membership,
    StoredClub,
    clubs_where,
    has_member,
    members_of,
    membership,
)
from app.contests.clubs.tries import totals, tries_so_far
from app.db.database import Database
from app.db.tables import club_deals, club_results, club_rounds, club_tries, clubs, contests
from app.play.contest import Contest
from app.play.contests import end_contest, move_end
from app.play.kinds import Kind
from app.play.stored import variant_columns


class StoredRound(NamedTuple):
    id: int
    club_id: str
    number: int
    opened_at: int
    ends_at: int
    is_over: bool


def week_end(at: int) -> int:
    """The next midnight between a Sunday and a Monday."""
    day = clock.day_of(at)
    return clock.end_of(day + timedelta(days=6 - day.weekday()))


def rounds_where(
    connection: Connection, club_id: str, *conditions: ColumnElement[bool], limit: int
) -> list[StoredRound]:
    """The latest first."""
    query = select(*club_rounds.c[StoredRound._fields]).filter_by(club_id=club_id)
    query = query.where(*conditions).order_by(club_rounds.c.number.desc()).limit(limit)
    return [StoredRound(*row) for row in connection.execute(query)]


def open_round_of(connection: Connection, club_id: str) -> StoredRound:
    return rounds_where(connection, club_id, limit=1)[0]


def contest_of(club: StoredClub, round: StoredRound) -> Contest:
    return Contest(
        id=f"club {club.id} {round.number}",
        kind=Kind.CLUB,
        subject=club.id,
        audience=club.audience,
        closes_at=round.ends_at,
        secret_until=round.ends_at,
        stops_play=True,
        one_try=True,
    )


def hold(connection: Connection, club_id: str, player_id: int | None) -> Membership:
    """What a member's write begins with: the club is locked, and its round is up to date."""
    held = membership(connection, club_id, player_id, lock=True)
    _catch_up(connection, held.club)
    return held


def hold_as_organiser(connection: Connection, club_id: str, player_id: int | None) -> StoredClub:
    held = hold(connection, club_id, player_id)
    held.require_organiser()
    return held.club


def hold_clubs(connection: Connection, *which: ColumnElement[bool]) -> list[StoredClub]:
    """As `hold`, for any number of clubs and for nobody in particular."""
    held = clubs_where(connection, *which, lock=True)
    for club in held:
        _catch_up(connection, club)
    return held


async def turn_all_rounds(database: Database) -> None:
    """A chore, so that open games end with their round though nobody looks."""
    await _turn(database)


async def turn_rounds_of(database: Database, player_id: int | None) -> None:
    """Before a player's clubs are read, since the chore may not have come round yet."""
    if player_id is not None:
        await _turn(database, has_member(player_id))


def end_round(
    connection: Connection, club_id: str, player_id: int | None, number: int | None = None
) -> None:
    """With a `number`, only if that round is still open: so the request can be sent again."""
    club = hold_as_organiser(connection, club_id, player_id)
    round = open_round_of(connection, club.id)
    if number in (None, round.number):
        _score(connection, club, round, clock.now())
        open_round(connection, club, round.number + 1)


def open_round(connection: Connection, club: StoredClub, number: int) -> None:
    now = clock.now()
    row = {"club_id": club.id, "number": number, "opened_at": now, "ends_at": week_end(now)}
    connection.execute(insert(club_rounds), row)
    plan_deals(connection, club)


def plan_deals(connection: Connection, club: StoredClub) -> None:
    """Choose the open round's games, but for deals that are drawn. No seed is looked for yet."""
    round, variants = open_round_of(connection, club.id), club.variants
    connection.execute(delete(club_deals).filter_by(round_id=round.id, seed=None))
    drawn = set(connection.scalars(select(club_deals.c.number).filter_by(round_id=round.id)))
    # The games take turns, from one round into the next.
    before = (round.number - 1) * club.deals
    rows = [
        {"round_id": round.id, "number": number, "level": club.level}
        | variant_columns(variants[(before + number - 1) % len(variants)])
        for number in range(1, max([club.deals, *drawn]) + 1)
        if number not in drawn
    ]
    if rows:
        connection.execute(insert(club_deals), rows)


async def _turn(database: Database, *which: ColumnElement[bool]) -> None:
    def behind(connection: Connection) -> list[str]:
        query = select(clubs.c.id).join(club_rounds).filter_by(is_over=False).where(*which)
        return list(connection.scalars(query.where(club_rounds.c.ends_at != week_end(clock.now()))))

    for club_id in await database.read(behind):
        await database.write(hold_clubs, clubs.c.id == club_id)


def _catch_up(connection: Connection, club: StoredClub) -> None:
    round, now = open_round_of(connection, club.id), clock.now()
    this_round = update(club_rounds).filter_by(id=round.id)
    if now < round.ends_at != week_end(round.opened_at):
        # The host has changed the site's time zone.
        round = round._replace(ends_at=max(now, week_end(round.opened_at)))
        connection.execute(this_round.values(ends_at=round.ends_at))
        move_end(connection, contest_of(club, round).id, round.ends_at)
    if now < round.ends_at:
        return
    # Its first try opened the contest, whose deals are public now even if that game was deleted.
    if connection.scalar(select(exists().where(contests.c.id == contest_of(club, round).id))):
        _score(connection, club, round, round.ends_at)
        open_round(connection, club, round.number + 1)
    else:
        # A week without play leaves nothing behind, and its unseen deals serve the next.
        connection.execute(this_round.values(opened_at=now, ends_at=week_end(now)))


def _score(connection: Connection, club: StoredClub, round: StoredRound, at: int) -> None:
    end_contest(connection, contest_of(club, round).id, at)
    tries = tries_so_far(connection, round.id)
    for each in tries:
        row = update(club_tries).filter_by(deal_id=each.deal_id, member_id=each.member_id)
        connection.execute(row.values(points=each.points, won=each.won))
    points = totals([member.id for member in members_of(connection, club.id)], tries)
    places = [{"round_id": round.id, "member_id": m, "points": p} for m, p in points.items()]
    connection.execute(insert(club_results), places)
    connection.execute(update(club_rounds).filter_by(id=round.id).values(ends_at=at, is_over=True))
