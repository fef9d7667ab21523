"""Lists of a player's games: the API's, the History page's, and those to go on with."""

import re
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, func, literal, tuple_

from app.db.tables import contests, games
from app.errors import Refusal
from app.messages import _
from app.play.state import StoredGame
from app.play.stored import SELECT_GAMES, WON_RACE, game_from, games_where
from app.play.summary import Summary, summary_of
from app.rules import RULES_VERSION
from app.rules.history import Status

PAGE_SIZE = 20
# `StoredGame.played_at` and `not StoredGame.untouched`, for queries.
PLAYED_AT = func.coalesce(games.c.moved_at, contests.c.opens_at, games.c.created_at)
TOUCHED = games.c.started_at.is_not(None) | (games.c.height > 0)


class GameList(BaseModel):
    games: list[Summary]
    next: str | None = Field(description="Send it as `cursor` for the next page.")


class Place(NamedTuple):
    """Where a game stands in the list. As text it is a cursor."""

    played_at: int
    number: int

    def __str__(self) -> str:
        return f"{self.played_at}-{self.number}"


class HistoryPage(NamedTuple):
    games: list[Summary]
    newer: str | None
    older: str | None


def list_games(
    connection: Connection,
    player_id: int | None,
    cursor: str | None = None,
    status: Status | None = None,
    game: str | None = None,
    size: int = PAGE_SIZE,
) -> GameList:
    """Newest first."""
    conditions = [games.c.player_id == player_id]
    if status:
        conditions.append(games.c.status == status.value)
    if game:
        conditions.append(games.c.game == game)
    if cursor:
        if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 19):
            raise Refusal("bad_cursor", _("The cursor must be the `next` of an earlier page."))
        conditions.append(games.c.number < int(cursor))
    found = games_where(connection, *conditions, limit=size + 1)
    page = [summary_of(game) for game in found[:size] if not game.is_counting_down]
    return GameList(games=page, next=str(found[size - 1].number) if len(found) > size else None)


def games_to_resume(connection: Connection, player_id: int | None, limit: int) -> list[StoredGame]:
    """Open games, the most recently played first. An untouched one only if its clock runs."""
    query = (
        SELECT_GAMES.where(games.c.player_id == player_id, games.c.status == Status.PLAYING.value)
        .where(TOUCHED | contests.c.live, games.c.rules_version == RULES_VERSION)
        .order_by(PLAYED_AT.desc())
        .limit(limit)
    )
    return [game for game in map(game_from, connection.execute(query)) if not game.is_counting_down]


def history_page(
    connection: Connection,
    player_id: int | None,
    status: Status | None = None,
    game: str | None = None,
    cursor: str | None = None,
    towards_newer: bool = False,
) -> HistoryPage:
    """The latest played first: the games just older than the cursor, or just newer."""
    wanted = [games.c.player_id == player_id, *([games.c.game == game] if game else [])]
    start = _parse_cursor(connection, player_id, cursor) if cursor else None
    towards_newer = towards_newer and start is not None
    found = _next_games(connection, wanted, status, start, towards_newer)
    page, has_more = found[:PAGE_SIZE], len(found) > PAGE_SIZE
    if towards_newer and not has_more:
        return history_page(connection, player_id, status, game)
    if towards_newer:
        page.reverse()
    return HistoryPage(
        games=[summary_of(one) for one in page if not one.is_counting_down],
        newer=str(_place(page[0])) if page and start else None,
        older=str(_place(page[-1])) if has_more else None,
    )


def _next_games(
    connection: Connection,
    wanted: list[ColumnElement[bool]],
    status: Status | None,
    start: Place | None,
    towards_newer: bool,
) -> list[StoredGame]:
    # The time of the last move has no index, which would slow every move. But open games are few,
    # and a finished one was last played when it finished.
    parts: list[tuple[ColumnElement[int], list[ColumnElement[bool]]]] = []
    if status in (None, Status.PLAYING):
        parts.append((PLAYED_AT, [games.c.status == Status.PLAYING.value]))
    if status is not Status.PLAYING:
        # A deal that was put away unplayed is left out, unless it was shared with others.
        which = TOUCHED | games.c.contest_id.is_not(None)
        if status:
            # `Outcome.is_win`, and `not StoredGame.is_unspent`.
            is_win = func.coalesce(WON_RACE, games.c.status == Status.WON.value)
            is_spent = TOUCHED | contests.c.one_try
            which = is_spent & (is_win if status is Status.WON else ~is_win)
        parts.append((games.c.finished_at, [games.c.finished_at.is_not(None), which]))
    found: list[StoredGame] = []
    for played_at, conditions in parts:
        key = (played_at, games.c.number)
        query = SELECT_GAMES.where(*wanted, *conditions).limit(PAGE_SIZE + 1)
        query = query.order_by(*(part if towards_newer else part.desc() for part in key))
        if start:
            here, bound = tuple_(*key), tuple_(*map(literal, start))
            query = query.where(here > bound if towards_newer else here < bound)
        found += map(game_from, connection.execute(query))
    return sorted(found, key=_place, reverse=not towards_newer)


def _place(game: StoredGame) -> Place:
    return Place(game.finished_at or game.played_at, game.number)


def _parse_cursor(connection: Connection, player_id: int | None, cursor: str) -> Place | None:
    """A game's number alone is a cursor too. If that game is not the player's, start at the top."""
    parts = re.fullmatch(r"(?:([0-9]{1,18})-)?([0-9]{1,18})", cursor)
    if parts is None:
        raise Refusal(
            "bad_cursor", _("That is not a page of your games. Start again from History.")
        )
    if parts[1]:
        return Place(int(parts[1]), int(parts[2]))
    mine = (games.c.player_id == player_id, games.c.number == int(parts[2]))
    return next(map(_place, games_where(connection, *mine)), None)
