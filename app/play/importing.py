"""Bringing games in: the one of a record, or those of an export that are not there yet."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, delete, func, select

from app import clock
from app.db.bulk import insert_packed, pack_rows
from app.db.database import announce
from app.db.tables import games, hints, log
from app.decoding import decode_text
from app.formats.records import read_any_record
from app.play.dealing import Prepared, check_open_games, prepare, store
from app.play.export_reader import ExportedGame, is_export, read_export
from app.play.log import written_entries
from app.play.state import StoredGame
from app.play.stored import games_where
from app.players.identity import Player, lock_player
from app.rules.record import Record


@dataclass
class Incoming:
    record: Record
    # None for a plain record, which makes a new game each time.
    exported: ExportedGame | None = None
    # The player's game that has all of it already.
    existing: StoredGame | None = None
    # An import of it from when it had fewer moves, which was not played on.
    outdated: StoredGame | None = None
    # The player's games up to this number have been compared with it.
    compared_to: int = 0

    @property
    def size(self) -> int:
        """In rows to store."""
        return len(self.record.log) + (self.exported.hints if self.exported else 0)


def read_import(
    connection: Connection, data: bytes, player_id: int | None, game_id: str | None = None
) -> list[Incoming]:
    """Checks everything before anything is stored. The oldest game comes first.

    `game_id` is for a board that names no game.
    """
    text = decode_text(data)
    if not is_export(text):
        return [Incoming(read_any_record(text, game_id))]
    found = [Incoming(record, exported) for record, exported in reversed(read_export(text))]
    for incoming in found:
        _compare(connection, incoming, player_id)
    return found


def prepare_import(_: Connection, incoming: Incoming) -> tuple[Prepared, str]:
    """The slow part, for before the write: the game's rows, and those of its hints."""
    record, exported = incoming.record, incoming.exported
    dated = exported.log_times(len(record.log)) if exported else None
    times = dated or [clock.now()] * len(record.log)
    prepared = prepare(record, times)
    prepared.game.copied = bool(record.history.version)
    given = exported.hints_within(record.history.version) if exported else []
    prepared.game.hints = len(given)
    return prepared, pack_rows(
        (ordinal, hint.version, hint.move, "Imported.", "", times[hint.version])
        for ordinal, hint in enumerate(given, start=1)
    )


def store_import(
    connection: Connection,
    player: Player,
    incoming: Incoming,
    rows: tuple[Prepared, str],
    limited: bool,
) -> tuple[StoredGame, bool]:
    """The game, and whether it is new. `limited` holds the player to the limit on open games."""
    (prepared, hint_rows), old = rows, incoming.outdated
    game = replace(prepared.game, player_id=player.id, autoplay=player.preferences.autoplay.value)
    if old:
        unplayed = delete(games).filter_by(number=old.number, version=old.version, started_at=None)
        if connection.execute(unplayed).rowcount:
            game.id = old.id
            announce(connection, old.topic)
    lock_player(connection, player.id)
    # Another tab may have been importing the same file.
    meanwhile = replace(incoming)
    _compare(connection, meanwhile, player.id)
    if meanwhile.existing:
        return meanwhile.existing, False
    if limited and game.playing:
        check_open_games(connection, player.id)
    store(connection, game, prepared.rows)
    insert_packed(connection, hints, game.number, hint_rows)
    return game, True


def _compare(connection: Connection, incoming: Incoming, player_id: int | None) -> None:
    """A game is known by its deal, its moves and the moment at which it was dealt."""
    if incoming.exported is None:
        return
    rules, entries = incoming.record.history.game, incoming.record.log
    newer = (games.c.player_id == player_id, games.c.number > incoming.compared_to)
    incoming.compared_to = connection.scalar(select(func.max(games.c.number)).where(*newer)) or 0
    dealt_at = incoming.exported.dealt_at
    deal = (games.c.game == rules.id, games.c.seed == incoming.record.seed)
    # Without dates, all of an import is logged at the moment of its deal.
    undated = select(log).filter_by(game_number=games.c.number, at=games.c.created_at)
    undated_copy = games.c.copied & undated.filter_by(version=max(len(entries) - 1, 1)).exists()
    alike = games_where(connection, *newer, *deal, (games.c.created_at == dealt_at) | undated_copy)
    for game in alike:
        if not (game.has_known_rules and game.rules == rules):
            continue
        both = zip(written_entries(connection, game, game.version), entries, strict=False)
        if any(ours != str(theirs) for ours, theirs in both):
            continue
        if game.version >= len(entries) - 1:
            incoming.existing = game
            return
        if game.playing and game.seed_known and game.started_at is None:
            incoming.outdated = game
