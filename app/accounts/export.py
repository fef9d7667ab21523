"""All that is stored about a player, apart from secrets, as one JSON file.

Only the columns that are named here go out. A test accounts for every other one.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import Connection, Select, select

from app import clock
from app.coach.review.analysis import Analysis
from app.db import tables
from app.db.tables import (
    club_deals,
    club_members,
    club_results,
    club_rounds,
    club_tries,
    clubs,
    contests,
    games,
    hints,
    players,
    puzzle_tries,
    puzzles,
    racers,
    races,
)
from app.play.listing import PAGE_SIZE
from app.play.log import log_of
from app.play.state import StoredGame
from app.play.stored import GAMES_AND_CONTESTS, games_where
from app.play.summary import Summary, summary_of
from app.players.identity import Player
from app.players.preferences import Preferences
from app.rules.record import write_record

Row = dict[str, Any]
_GAME_ID = games.c.id.label("game_id")
_LISTS = {
    "devices": select(*tables.devices.c["label", "created_at"]),
    "statistics": select(
        *tables.tallies.c["game", "played", "won", "other_played", "other_won", "streak"],
        *tables.tallies.c["best_streak", "best_score", "best_millis", "fewest_moves"],
    ),
    "high_scores": select(*tables.high_scores.c["period", "board", "merit"], _GAME_ID).join(games),
    "win_rates": select(*tables.win_rates.c["period", "board", "merit", "played", "won"]),
    "awards": select(*tables.awards.c["award", "earned_at"]),
    "days_won": select(*tables.days_won.c["day", "won_at", "in_time"]),
    "admin_actions": select(*tables.admin_log.c["at", "action", "player_name", "detail"]),
    "ratings": select(*tables.ratings.c["game", "mu", "sigma", "races"]),
    "races": select(
        *racers.c["race_id", "seat", "seen_at", "place", "won", "nickname"],
        *racers.c["rating_order", "rating", "rating_change"],
        *races.c["game", "options", "limit_seconds", "starts_at", "finished_at"],
        _GAME_ID,
    ).select_from(racers.join(races).outerjoin(games, games.c.number == racers.c.game_number)),
    "removed_from_races": select(tables.race_removals.c.race_id),
    "audiences": select(*tables.audiences.c["name", "nickname"]),
    "clubs": select(
        *club_members.c["club_id", "nickname", "joined_at", "left_at"],
        clubs.c.name,
        (clubs.c.organiser_id == club_members.c.player_id).label("is_organiser"),
    ).join_from(club_members, clubs),
    "club_results": select(
        club_members.c.club_id, club_rounds.c.number.label("round"), club_results.c.points
    ).select_from(club_members.join(club_results).join(club_rounds)),
    "club_tries": select(
        club_members.c.club_id,
        club_rounds.c.number.label("round"),
        club_deals.c.number.label("deal"),
        *club_tries.c["points", "won"],
        _GAME_ID,
    ).select_from(club_members.join(club_tries).join(club_deals).join(club_rounds).join(games)),
    "puzzle_tries": select(
        *puzzle_tries.c["id", "puzzle", "again", "created_at", "moves", "status"],
        *puzzle_tries.c["ordinal", "rating", "change"],
        *puzzles.c["game", "options"],
    ).join(puzzles),
    "lessons": select(*tables.lesson_ticks.c["lesson", "number", "done_at"]),
}
_OWN_PUZZLES = select(
    *puzzles.c["number", "game", "options", "record", "solution", "rating", "tries"],
    puzzles.c.theme,
    _GAME_ID,
).join(games)
# Those that a `Summary` lacks.
_DETAILS = select(
    *games.c["rules_version", "autoplay", "seed_known", "copied", "from_link", "asked_level"],
    *games.c["counted", "ordinal", "started_at", "finished_at", "handed_over", "nickname"],
    *contests.c["opens_at", "closes_at", "secret_until"],
).select_from(GAMES_AND_CONTESTS)


class ExportedGame(Summary, extra="allow"):
    log: list[str]
    times: list[int] = Field(description="Of each entry of `log`: milliseconds after `created_at`.")
    record: str | None = Field(description="Null while the seed is secret.")
    hints_given: list[Row]
    review: Row | None = Field(description="Its facts, without words.")
    sent_as_challenge: str | None


class Export(BaseModel, extra="allow"):
    """It also lists devices, statistics, places on boards, awards, ratings, races and puzzles."""

    name: str
    player: Row
    settings: Preferences
    games: list[ExportedGame]


def export_player(connection: Connection, player: Player) -> Row:
    """All of an `Export` but its games."""
    own = select(*players.c["created_at", "hidden", "is_program", "is_admin"]).filter_by(
        id=player.id
    )
    lists = {}
    for name, query in _LISTS.items():
        table = query.selected_columns[0].table
        in_order = query.where(table.c.player_id == player.id).order_by(*table.primary_key)
        lists[name] = _rows(connection, in_order)
    return {
        "name": player.name,
        "player": _rows(connection, own)[0] | {"is_guest": player.is_guest},
        "settings": player.preferences,
        **lists,
        "puzzles": _rows(connection, _OWN_PUZZLES.where(games.c.player_id == player.id)),
    }


def export_page(
    connection: Connection, player_id: int, cursor: int | None
) -> tuple[list[ExportedGame], int | None]:
    """By the order of dealing, which no move made meanwhile can change."""
    older = [games.c.number < cursor] if cursor else []
    page = games_where(connection, games.c.player_id == player_id, *older, limit=PAGE_SIZE)
    more = page[-1].number if len(page) == PAGE_SIZE else None
    return [_exported(connection, game) for game in page if not game.is_counting_down], more


def _exported(connection: Connection, game: StoredGame) -> ExportedGame:
    def of_game(*columns: Any) -> Select[*tuple[Any, ...]]:
        return select(*columns).filter_by(game_number=game.number)

    logged = log_of(connection, game, game.version)
    entries = [entry for entry, _ in logged]
    has_record = game.seed_is_public and game.has_known_rules
    # While the game goes on, a plan would be hints that nobody counted.
    plan = [] if game.playing else [hints.c.plan]
    given = of_game(*hints.c["version", "move", "reason", "at"], *plan).order_by(hints.c.ordinal)
    review = connection.scalar(of_game(tables.reviews.c.result))
    return ExportedGame(
        **summary_of(game).model_dump(),
        **_rows(connection, _DETAILS.where(games.c.number == game.number))[0],
        log=list(map(str, entries)),
        times=[at - game.created_at for _, at in logged],
        record=write_record(game.rules, game.seed, entries) if has_record else None,
        hints_given=_rows(connection, given),
        review=Analysis.model_validate_json(review).model_dump(mode="json") if review else None,
        sent_as_challenge=connection.scalar(of_game(tables.challenges.c.id)),
    )


def _rows(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Row]:
    return [_readable(row._asdict()) for row in connection.execute(query)]


def _readable(row: Mapping[str, Any]) -> Row:
    """With its moments as dates."""
    return {
        name: clock.moment(value) if value and name.split("_")[-1] in ("at", "until") else value
        for name, value in row.items()
    }
