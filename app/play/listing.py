"""Lists of a player's games."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select

from app import clock
from app.db.tables import games
from app.errors import Refusal
from app.levels import Level
from app.play.access import is_counting_down
from app.play.outcome import Outcome, outcome_of
from app.play.presenting import seconds
from app.play.state import Ending, StoredGame
from app.play.stored import SELECT_GAMES, games_where
from app.rules import RULES_VERSION
from app.rules.history import Status
from app.rules.options import parse_options

PAGE_SIZE = 20
_RECENT_GAMES = 100
# `StoredGame.played_at` and `not StoredGame.untouched`, for queries.
PLAYED_AT = func.coalesce(games.c.moved_at, games.c.race_starts_at, games.c.created_at)
TOUCHED = games.c.started_at.is_not(None) | (games.c.height > 0)


class Summary(BaseModel):
    id: str
    game: str
    options: dict[str, str]
    seed: str | None
    status: Status
    ranked: bool
    winnable: bool
    shared: bool
    version: int
    score: int
    moves: int
    seconds: float
    undos: int
    hints: int
    day: str | None
    race_id: str | None
    challenge_id: str | None
    created_at: datetime
    played_at: datetime = Field(description="The last move, or the deal.")
    ending: Ending | None = None
    outcome: Outcome
    untouched: bool = Field(default=False, description="Dealt, with no move or hint.")
    past_day: str | None = None
    level: Level | None = None
    branch_of: str | None = Field(default=None, description="The game that it split off from.")


class GameList(BaseModel):
    games: list[Summary]
    next: str | None = Field(description="Send it as `cursor` for the next page.")


def summary_of(game: StoredGame) -> Summary:
    stored_options = parse_options(game.options.split())
    worked_out = {
        "options": game.rules.options if game.has_known_rules else stored_options,
        "seed": game.seed if game.seed_is_public else None,
        "outcome": outcome_of(game),
        "seconds": seconds(game.millis),
        "created_at": clock.moment(game.created_at),
        "played_at": clock.moment(game.played_at),
    }
    copied = {name: getattr(game, name) for name in Summary.model_fields.keys() - worked_out.keys()}
    return Summary.model_validate(copied | worked_out)


def page_of_games(
    connection: Connection,
    player_id: int | None,
    cursor: str | None = None,
    status: Status | None = None,
    game: str | None = None,
    size: int = PAGE_SIZE,
) -> tuple[list[StoredGame], str | None]:
    """Newest first, and the cursor for more."""
    conditions = [games.c.player_id == player_id]
    if status:
        conditions.append(games.c.status == status.value)
    if game:
        conditions.append(games.c.game == game)
    if cursor:
        if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 19):
            raise Refusal("bad_cursor", "The cursor must be the `next` of an earlier page.")
        conditions.append(games.c.number < int(cursor))
    found = games_where(connection, *conditions, limit=size + 1)
    page = [game for game in found[:size] if not is_counting_down(game)]
    return page, str(found[size - 1].number) if len(found) > size else None


def list_games(
    connection: Connection,
    player_id: int | None,
    cursor: str | None = None,
    status: Status | None = None,
    game: str | None = None,
    size: int = PAGE_SIZE,
) -> GameList:
    page, more = page_of_games(connection, player_id, cursor, status, game, size)
    return GameList(games=[summary_of(game) for game in page], next=more)


def games_to_resume(connection: Connection, player_id: int | None, limit: int) -> list[StoredGame]:
    """Open games, the most recently played first. Only in a race is an untouched one worth it."""
    query = (
        SELECT_GAMES.filter_by(player_id=player_id, status=Status.PLAYING.value)
        .where(TOUCHED | games.c.race_id.is_not(None), games.c.rules_version == RULES_VERSION)
        .order_by(PLAYED_AT.desc())
        .limit(limit)
    )
    found = (StoredGame(*row) for row in connection.execute(query))
    return [game for game in found if not is_counting_down(game)]


def recent_games(connection: Connection, player_id: int | None, limit: int) -> list[str]:
    """The kinds of game that the player has played lately, the latest first."""
    query = (
        select(PLAYED_AT, games.c.game)
        .where(games.c.player_id == player_id, TOUCHED)
        .order_by(games.c.number.desc())
        .limit(_RECENT_GAMES)
    )
    latest_first = sorted(map(tuple, connection.execute(query)), reverse=True)
    return list(dict.fromkeys(kind for _, kind in latest_first))[:limit]
