"""All of a player's games, to take away and to bring back."""

from sqlalchemy import Connection

from app.db.tables import games
from app.play.access import is_counting_down
from app.play.listing import PAGE_SIZE, Summary, summary_of
from app.play.log import log_of
from app.play.stored import games_where
from app.rules.record import write_record


class ExportedGame(Summary):
    log: list[str]
    # Null while the seed is secret.
    record: str | None


def export_page(
    connection: Connection, player_id: int, cursor: str | None
) -> tuple[list[ExportedGame], str | None]:
    """By the order of dealing, which no move made meanwhile can change."""
    older = [games.c.number < int(cursor)] if cursor else []
    page = games_where(connection, games.c.player_id == player_id, *older, limit=PAGE_SIZE)
    more = str(page[-1].number) if len(page) == PAGE_SIZE else None
    exported = []
    for game in page:
        if is_counting_down(game):
            continue
        entries = [logged.entry for logged in log_of(connection, game)]
        has_record = game.seed_is_public and game.has_known_rules
        record = write_record(game.rules, game.seed, entries) if has_record else None
        summary = summary_of(game).model_dump()
        exported.append(ExportedGame(**summary, log=list(map(str, entries)), record=record))
    return exported, more
