"""The positions in which a player lost games, as their reviews found them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from app.coach.puzzles.collection import add_puzzle
from app.coach.puzzles.puzzle import PUZZLE_GAMES, Composed
from app.coach.review.analysis import Analysis
from app.db.tables import games, puzzle_sources, reviews
from app.db.upsert import insert_if_new
from app.play.log import log_of
from app.play.state import StoredGame
from app.play.stored import games_by_id, games_where
from app.rules import RULES_VERSION
from app.rules.game import Game
from app.rules.history import Entry, History, Status
from app.rules.moves import Move, parse_move
from app.rules.position import Position
from app.rules.record import write_record

# Each may cost the solver a second or two while the player waits.
_GAMES_AT_ONCE = 3


class WrongMove(NamedTuple):
    position: Position
    move: Move
    # Of the game up to that position.
    record: str


def unsearched_games(connection: Connection, player_id: int, kind: str | None) -> list[StoredGame]:
    """The player's latest reviewed losses that have not been searched for a puzzle yet."""
    found = games_where(
        connection,
        games.c.player_id == player_id,
        games.c.game.in_([kind] if kind else PUZZLE_GAMES),
        games.c.status == Status.LOST.value,
        games.c.rules_version == RULES_VERSION,
        exists().where(reviews.c.game_number == games.c.number, reviews.c.progress == 1),
        ~exists().where(puzzle_sources.c.game_number == games.c.number),
        limit=_GAMES_AT_ONCE,
    )
    return [game for game in found if game.seed_is_public]


def games_to_learn_from(
    connection: Connection, player_id: int, kind: str | None
) -> list[tuple[StoredGame, WrongMove | None]]:
    found = unsearched_games(connection, player_id, kind)
    return [(game, _losing_move(connection, game)) for game in found]


def keep_own_puzzles(connection: Connection, game: StoredGame, found: Sequence[Composed]) -> None:
    """Only once for a game, and not if its player has been deleted meanwhile."""
    now = games_by_id(connection, [game.id], lock=True).get(game.id)
    is_theirs = now is not None and now.player_id == game.player_id
    if is_theirs and insert_if_new(connection, puzzle_sources, {"game_number": game.number}):
        for composed in found:
            add_puzzle(connection, game.rules, composed, game.number)


def _losing_move(connection: Connection, game: StoredGame) -> WrongMove | None:
    """Also one that was bad luck: with every card in sight, it is a fair question."""
    result = connection.scalars(select(reviews.c.result).filter_by(game_number=game.number)).one()
    if (version := Analysis.model_validate_json(result).losing_move) is None:
        return None
    log = [logged.entry for logged in log_of(connection, game)]
    return wrong_move(game.rules, game.seed, log[: version + 1])


def wrong_move(game: Game, seed: str, log: Sequence[Entry]) -> WrongMove:
    """The last of the log."""
    *before, last = log
    position = History.replay(game, seed, before).position
    return WrongMove(position, parse_move(str(last.action)), write_record(game, seed, before))
