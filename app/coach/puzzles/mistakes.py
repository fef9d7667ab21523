"""The positions in which a player has gone wrong, as their reviews found them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from app.coach.puzzles.collection import add_puzzle
from app.coach.puzzles.puzzle import PUZZLE_GAMES, Composed
from app.coach.review.analysis import stored_mistakes
from app.db.tables import games, puzzle_sources, reviews
from app.db.upsert import insert_if_new
from app.play.log import log_of
from app.play.state import StoredGame
from app.play.stored import games_by_id, games_where
from app.rules import RULES_VERSION
from app.rules.history import History
from app.rules.moves import Move, parse_move
from app.rules.position import Position
from app.rules.record import write_record

# Each may cost the solver a second or two while the player waits.
_GAMES_AT_ONCE, _MISTAKES_A_GAME = 2, 2


class WrongMove(NamedTuple):
    position: Position
    move: Move
    # Of the game up to that position.
    record: str


def games_to_learn_from(
    connection: Connection, player_id: int, kind: str | None
) -> list[tuple[StoredGame, list[WrongMove]]]:
    """The player's latest games with mistakes that have not been searched for puzzles yet."""
    found = games_where(
        connection,
        games.c.player_id == player_id,
        games.c.game.in_([kind] if kind else PUZZLE_GAMES),
        games.c.rules_version == RULES_VERSION,
        exists().where(reviews.c.game_number == games.c.number, reviews.c.mistakes > 0),
        ~exists().where(puzzle_sources.c.game_number == games.c.number),
        limit=_GAMES_AT_ONCE,
    )
    return [(game, _wrong_moves(connection, game)) for game in found if game.seed_is_public]


def keep_own_puzzles(connection: Connection, game: StoredGame, found: Sequence[Composed]) -> None:
    """Only once for a game, and not if its player has been deleted meanwhile."""
    now = games_by_id(connection, [game.id], lock=True).get(game.id)
    is_theirs = now is not None and now.player_id == game.player_id
    if is_theirs and insert_if_new(connection, puzzle_sources, {"game_number": game.number}):
        for composed in found:
            add_puzzle(connection, game.rules, composed, game.number)


def _wrong_moves(connection: Connection, game: StoredGame) -> list[WrongMove]:
    result = connection.scalar(select(reviews.c.result).filter_by(game_number=game.number))
    mistakes = stored_mistakes(result) if result else []
    log = [logged.entry for logged in log_of(connection, game)]
    return [
        WrongMove(
            History.replay(game.rules, game.seed, log[: mistake.version]).position,
            parse_move(str(log[mistake.version].action)),
            write_record(game.rules, game.seed, log[: mistake.version]),
        )
        for mistake in mistakes[:_MISTAKES_A_GAME]
    ]
