"""All of a player's games, to take away."""

from sqlalchemy import Connection

from app.play.listing import Summary, page_of_games, summary_of
from app.play.log import log_of
from app.rules.record import write_record


class ExportedGame(Summary):
    log: list[str]
    # Null while the seed is secret.
    record: str | None


def export_page(
    connection: Connection, player_id: int, cursor: str | None
) -> tuple[list[ExportedGame], str | None]:
    page, more = page_of_games(connection, player_id, cursor)
    exported = []
    for game in page:
        entries = [logged.entry for logged in log_of(connection, game)]
        record = write_record(game.rules, game.seed, entries) if game.seed_is_public else None
        summary = summary_of(game).model_dump()
        exported.append(ExportedGame(**summary, log=list(map(str, entries)), record=record))
    return exported, more
