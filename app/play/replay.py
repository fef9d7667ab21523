"""A game's past, worked out from its seed and log."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pydantic import BaseModel, Field, SkipValidation
from sqlalchemy import Connection, func, select

from app.db.tables import hints
from app.play.access import readable_game, require_public_seed
from app.play.dealing import check_version
from app.play.log import Logged, log_of
from app.play.presenting import seconds
from app.play.state import StoredGame
from app.rules.game import Game
from app.rules.history import Entry, History
from app.rules.layout import Mark
from app.rules.moves import Command
from app.rules.position import Position
from app.rules.record import write_record
from app.rules.view import marks_of, shown_piles


class Frame(BaseModel):
    """One step of a replay."""

    move: str = Field(description="With its automatic moves, as in a record. Empty at the deal.")
    score: int
    owed: int = Field(default=0, description="As in a game.")
    moves: int
    seconds: float
    piles: dict[str, list[str]] = Field(description="Only piles that differ from the frame before.")
    # Validation would make plain text of their messages.
    marks: SkipValidation[dict[str, Mark] | None] = Field(
        description="Null when as in the frame before."
    )


def retrace(game: StoredGame, log: Iterable[Logged]) -> Iterator[tuple[StoredGame, History, Entry]]:
    """Play the log again. The copy of the game that is yielded has only its clock kept up."""
    past = replace(game, millis=0, moved_at=None)
    history = History.deal(game.rules, game.seed)
    for entry, at in log:
        history.repeat(entry)
        if entry.action is not None:
            past.run_clock(at)
        yield past, history, entry


def rebuilt(connection: Connection, game: StoredGame, version: int) -> tuple[StoredGame, History]:
    """The game at a version, owing nothing to what is cached of it."""
    *_, (past, history, entry) = retrace(game, log_of(connection, game, version))
    past.take_state(history)
    # The log spells a finish out as moves.
    is_finish = version == game.version and game.last_request == Command.FINISH
    past.last_request = game.last_request if is_finish else str(entry.action or "")
    asked = (hints.c.game_number == game.number, hints.c.version <= version)
    past.hints = connection.scalars(select(func.count()).where(*asked)).one()
    return past, history


def game_at(
    connection: Connection, game_id: str, viewer: int | None, version: int | None
) -> StoredGame:
    game = readable_game(connection, game_id, viewer)
    if version is None:
        return game
    check_version(game, version)
    past, _ = rebuilt(connection, game, version)
    past.seed_known = game.seed_is_public
    # What came later is no part of its outcome.
    if version < game.version:
        past.won_race = None
    if not (version or past.hints):
        past.started_at = None
    return past


def filmed(connection: Connection, game: StoredGame) -> list[Frame]:
    film = Film(game.rules)
    for past, history, entry in retrace(game, log_of(connection, game, game.version)):
        film.add(history.position, str(entry), history.moves, past.millis)
    return film.frames


def record_of(connection: Connection, game_id: str, viewer: int | None) -> tuple[StoredGame, str]:
    game = readable_game(connection, game_id, viewer)
    require_public_seed(game)
    entries = [logged.entry for logged in log_of(connection, game)]
    return game, write_record(game.rules, game.seed, entries)


class Film:
    def __init__(self, rules: Game) -> None:
        self.frames: list[Frame] = []
        self._rules = rules
        self._piles: dict[str, list[str]] = {}
        self._marks: dict[str, Mark] | None = None

    def add(self, position: Position, move: str, moves: int, millis: int = 0) -> None:
        piles, marks = shown_piles(position), marks_of(self._rules, position)
        self.frames.append(
            Frame(
                move=move,
                score=self._rules.score(position),
                owed=self._rules.points_owed(position),
                moves=moves,
                seconds=seconds(millis),
                piles={name: now for name, now in piles.items() if now != self._piles.get(name)},
                marks=None if marks == self._marks else marks,
            )
        )
        self._piles, self._marks = piles, marks
