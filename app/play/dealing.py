"""New games: fresh deals and second tries."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, insert, select

from app import clock
from app.db.tables import games
from app.errors import Refusal, TryLater
from app.ids import new_id
from app.levels import Level
from app.messages import _, ngettext
from app.play.access import readable_game, require_public_seed
from app.play.log import PackedRows, log_of
from app.play.moving import resign
from app.play.state import StoredGame
from app.play.stored import row_of
from app.play.turns import ending_of
from app.players.identity import Player, lock_player
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.history import History, Status
from app.rules.moves import Command
from app.rules.options import format_options
from app.rules.record import Record

MOST_OPEN_GAMES = 1000


class TooManyGames(TryLater):
    def __init__(self) -> None:
        super().__init__(
            "too_many_games",
            ngettext(
                "You have {count} unfinished game. Finish or give up some of them first.",
                "You have {count} unfinished games. Finish or give up some of them first.",
                MOST_OPEN_GAMES,
            ),
            retry_after=60,
        )


class Prepared(NamedTuple):
    """A game that is nobody's yet, with its rows packed, so that storing it is quick."""

    game: StoredGame
    rows: PackedRows


def secret_seed() -> str:
    return f"x{secrets.token_hex(16)}"


def draft(player_id: int, rules: Game, seed: str, autoplay: Autoplay) -> StoredGame:
    """An unranked game, not yet dealt, for the caller to adjust."""
    options = format_options(rules.named_options)
    return StoredGame(0, new_id(), player_id, rules.id, options, seed, autoplay.value, clock.now())


def deal(connection: Connection, game: StoredGame) -> StoredGame:
    history = History.deal(game.rules, game.seed)
    entry = history.request(None, Autoplay(game.autoplay))
    _take_over(game, Record(game.seed, [entry], history), [game.created_at])
    return store(connection, game, PackedRows.of([entry], [game.created_at], history))


def deal_solo(
    connection: Connection,
    player: Player,
    rules: Game,
    autoplay: Autoplay | None = None,
    chosen_seed: str | None = None,
    winnable_seed: str | None = None,
    level: Level | None = None,
    from_link: bool = False,
) -> StoredGame:
    """`level` is the one asked for, and that of `winnable_seed` if there is one."""
    seed = chosen_seed or winnable_seed or secret_seed()
    game = draft(player.id, rules, seed, autoplay or player.preferences.autoplay)
    game.seed_known, game.ranked = bool(chosen_seed), not chosen_seed
    game.winnable, game.from_link = bool(winnable_seed), from_link
    game.asked_level, game.level = level, level if winnable_seed else None
    return deal(connection, game)


def prepare(record: Record, times: Sequence[int]) -> Prepared:
    """`times` has one for each entry of the record's log."""
    game = draft(0, record.history.game, record.seed, Autoplay.OFF)
    game.created_at, game.seed_known = times[0], True
    _take_over(game, record, times)
    return Prepared(game, PackedRows.of(record.log, times, record.history))


def prepare_restart(
    connection: Connection, game_id: str, viewer: int | None, version: int
) -> Prepared:
    """Replay the game up to a version. That can take a while, so it is a read of its own."""
    original = readable_game(connection, game_id, viewer)
    check_version(original, version)
    entries = [logged.entry for logged in log_of(connection, original, version)]
    entries = [entry for entry in entries if entry.action is not Command.RESIGN]
    history = History.replay(original.rules, original.seed, entries)
    if version and history.status is not Status.PLAYING:
        raise Refusal("game_over", _("The game is over at that point. Choose an earlier one."))
    return prepare(Record(original.seed, entries, history), [clock.now()] * len(entries))


def restart(connection: Connection, player: Player, game_id: str, start: Prepared) -> StoredGame:
    """Give up the original, and go on from `start`. A refusal leaves the original as it was."""
    original = readable_game(connection, game_id, player.id, lock=True)
    mine = original.player_id == player.id
    if mine:
        resign(connection, original, start.game.created_at)
    require_public_seed(original)
    autoplay = Autoplay(original.autoplay) if mine else player.preferences.autoplay
    game = replace(start.game, player_id=player.id, autoplay=autoplay.value, copied=True)
    if mine:
        game.deal_day = original.deal_day
        game.asked_level, game.from_link = original.asked_level, original.from_link
    return store(connection, game, start.rows)


def was_dealt_winnable(connection: Connection, game: StoredGame) -> bool:
    """Whether the player asked for a winnable deal, here or in the game that this one repeats."""
    if game.winnable or not game.seed_known:
        return game.winnable
    same = (games.c.player_id == game.player_id, games.c.game == game.game)
    original = exists().where(*same, games.c.seed == game.seed, games.c.winnable)
    return bool(connection.scalar(select(original)))


def check_version(game: StoredGame, version: int) -> None:
    if version > game.version:
        raise Refusal(
            "no_such_version", _("This game has versions 0 to {last}.", last=game.version)
        )


def check_open_games(connection: Connection, player_id: int) -> None:
    mine = (games.c.player_id == player_id, games.c.status == Status.PLAYING.value)
    if connection.scalars(select(func.count()).where(*mine)).one() >= MOST_OPEN_GAMES:
        raise TooManyGames


def store(connection: Connection, game: StoredGame, rows: PackedRows) -> StoredGame:
    rows.store(connection, insert_game(connection, game))
    return game


def insert_game(connection: Connection, game: StoredGame) -> StoredGame:
    """Only its row, which gives it its number."""
    lock_player(connection, game.player_id)
    row = row_of(game)
    del row["number"]
    game.number = connection.scalars(insert(games).returning(games.c.number), row).one()
    return game


def _take_over(game: StoredGame, record: Record, times: Sequence[int]) -> None:
    game.take_state(record.history)
    game.last_request = str(record.log[-1].action or "")
    for at in times[1:]:
        game.run_clock(at)
    if not game.playing:
        game.finished_at, game.ending = times[-1], ending_of(game).value
