"""All of a player's games, to take away and to bring back."""

import re

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from app.db.tables import games
from app.decoding import decode_text
from app.formats.records import read_any_record
from app.play.access import is_counting_down
from app.play.listing import PAGE_SIZE, Summary, summary_of
from app.play.log import log_of
from app.play.stored import games_where
from app.rules.errors import BadRecord
from app.rules.record import Record, read_record, write_record

MOST_IMPORTED_AT_ONCE = 100


class ExportedGame(Summary):
    log: list[str]
    # Null while the seed is secret.
    record: str | None


class _Recorded(BaseModel):
    record: str | None


class _Export(BaseModel):
    """All of an export that is read back."""

    games: list[_Recorded]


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


def read_records(data: bytes) -> list[Record]:
    """The one game of a record, or every game of an export that has its record, oldest first."""
    whole = decode_text(data)
    texts = _records_in_export(whole)
    if texts is None:
        return [read_any_record(whole)]
    if not any(texts):
        raise BadRecord("This export has no game to import. A deal that is secret has no record.")
    if sum(map(bool, texts)) > MOST_IMPORTED_AT_ONCE:
        raise BadRecord(
            f"At most {MOST_IMPORTED_AT_ONCE} games are imported at once. "
            "Import on the History page takes an export of any length."
        )
    records = []
    for number, text in enumerate(texts, start=1):
        try:
            records += [read_record(text)] if text else []
        except BadRecord as error:
            raise BadRecord(f"Game {number} of the export: {error}") from error
    return records[::-1]


def _records_in_export(text: str) -> list[str] | None:
    # The one other JSON that is taken is a deal of Solvitaire's.
    if not re.match(r'\s*\{\s*"', text) or re.search(r'(?i)"tableau[ _]piles"\s*:', text):
        return None
    try:
        return [game.record or "" for game in _Export.model_validate_json(text).games]
    except ValidationError:
        raise BadRecord("This JSON is not an export of games, or not a whole one.") from None
