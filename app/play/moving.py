"""Making moves, many games' in one transaction."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, insert, update

from app import clock
from app.db.tables import log, steps
from app.db.upsert import upsert
from app.errors import NotFound, Refusal
from app.play import lifecycle
from app.play.access import not_yours
from app.play.log import log_row, step_rows, steps_of
from app.play.state import Ending, StoredGame
from app.play.stored import games_by_id, save
from app.play.turns import amend_turn, is_amendment, is_late, is_new, take_turn
from app.players.identity import owners_of_tokens
from app.rules.errors import RulesError
from app.rules.moves import Action, Command, Move

# None of these is indexed, which keeps the common write cheap.
MOVE_FIELDS = (
    *("version", "depth", "height", "moves", "undos", "score"),
    *("millis", "moved_at", "last_request", "position"),
)
_APPEND_TO_LOG = insert(log)


class MoveRequest(NamedTuple):
    # The caller is looked up along with the game, to spare each move a transaction.
    token_hash: str
    game_id: str
    action: Action
    version: int
    hold: bool = False
    replaces: str | None = None


class _Writes:
    """Moves that have been played in memory, to be stored together."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._games: dict[str, StoredGame] = {}
        self._log: list[dict[str, object]] = []
        self._steps: list[dict[str, object]] = []

    def has(self, game_id: str) -> bool:
        return game_id in self._games

    def play(
        self,
        game: StoredGame,
        action: Action,
        now: int,
        ending: Ending | None = None,
        hold: bool = False,
    ) -> None:
        """Changes nothing if the rules refuse."""
        history = game.history()
        if action is Command.UNDO or action is Command.REDO:
            history.line |= steps_of(self._connection, game, game.depth - 1, game.depth + 1)
        entry = take_turn(game, history, action, now, hold)
        self._games[game.id] = game
        self._log.append(log_row(game, game.version, entry, now))
        if action is not Command.RESIGN:
            lifecycle.start(self._connection, game, now)
        if not game.playing:
            lifecycle.finish(self._connection, game, now, ending)
        elif not isinstance(action, Command):
            self._steps += step_rows(game, [(game.depth, history.line[game.depth])])

    def amend(self, game: StoredGame, move: Move, now: int, hold: bool) -> None:
        """Rewrites the last row of the log. Changes nothing if the rules refuse."""
        history = game.history()
        history.line |= steps_of(self._connection, game, game.depth - 1, game.depth)
        entry = amend_turn(game, history, move, hold)
        self._games[game.id] = game
        row = update(log).filter_by(game_number=game.number, version=game.version)
        self._connection.execute(row.values(entry=str(entry)))
        if game.playing:
            self._steps += step_rows(game, [(game.depth, history.line[game.depth])])
        else:
            lifecycle.finish(self._connection, game, now, None)

    def store(self) -> None:
        if self._games:
            save(self._connection, self._games.values(), *MOVE_FIELDS)
            if self._log:
                self._connection.execute(_APPEND_TO_LOG, self._log)
            upsert(self._connection, steps, self._steps)
            self._games, self._log, self._steps = {}, [], []


def make_moves(
    connection: Connection, requests: Sequence[MoveRequest]
) -> list[StoredGame | Exception]:
    """For each request in turn, the game after it, or why it was refused."""
    callers = owners_of_tokens(connection, {request.token_hash for request in requests})
    games = games_by_id(connection, {request.game_id for request in requests}, lock=True)
    writes, now = _Writes(connection), clock.now()
    results: list[StoredGame | Exception] = []
    for request in requests:
        try:
            game = games.get(request.game_id)
            if game is None or game.is_counting_down:
                raise NotFound("game")
            if game.player_id != (caller := callers.get(request.token_hash)):
                raise not_yours(connection, game, caller)
            game.check_rules()
            if writes.has(game.id):
                # An earlier request keeps its own answer, and this one may need its step.
                writes.store()
                game = games[game.id] = replace(game)
            _, _, action, version, hold, replaces = request
            if is_amendment(action, game, version, hold, replaces) and not is_late(game, now):
                writes.amend(game, action, now, hold)
            elif is_new(game, action, version, now):
                writes.play(game, action, now, hold=hold)
            else:
                game = replace(game)
            results.append(game)
        except (Refusal, RulesError) as refusal:
            results.append(refusal)
    writes.store()
    return results


def play_at_times(
    connection: Connection,
    game: StoredGame,
    timed: Sequence[tuple[Action, int]],
    ending: Ending | None = None,
) -> None:
    """Make moves in a locked game, each as of its own moment. Only the last may end it."""
    writes = _Writes(connection)
    # The last is stored apart, since an ending clears away the steps before it.
    for part in (timed[:-1], timed[-1:]):
        for action, at in part:
            writes.play(game, action, at, ending)
        writes.store()


def resign(
    connection: Connection, game: StoredGame, now: int, ending: Ending | None = None
) -> None:
    """End a locked game as not won, unless it is finished already."""
    if game.playing:
        play_at_times(connection, game, [(Command.RESIGN, now)], ending)
