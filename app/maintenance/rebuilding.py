"""Works out every cached figure and running total again, from seeds and logs."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, text

from app.contests.races.ratings import rate_all_again
from app.contests.races.settling import count_races
from app.db.tables import games, high_scores, log, players, steps, tallies, win_rates
from app.errors import CannotRun
from app.play import lifecycle
from app.play.awarding import PLAYERS_AT_ONCE, recount_wins
from app.play.log import step_rows
from app.play.moving import MOVE_FIELDS
from app.play.replay import rebuilt
from app.play.state import StoredGame
from app.play.stored import games_where, save
from app.rules import RULES_VERSION

_CACHED = (*MOVE_FIELDS, "status", "hints")


class Rebuilt(NamedTuple):
    games: int
    corrected: int


def rebuild(connection: Connection, report: Callable[[int], None] = lambda done: None) -> Rebuilt:
    if connection.dialect.name == "postgresql":
        connection.execute(text("LOCK TABLE games IN EXCLUSIVE MODE"))
    _refuse_unknown_rules(connection)
    for table in (steps, tallies, high_scores, win_rates):
        connection.execute(delete(table))
    count = corrected = 0
    for stored in _in_order_of_starting(connection):
        version = select(func.max(log.c.version)).filter_by(game_number=stored.number)
        game, history = rebuilt(connection, stored, connection.scalars(version).one())
        if game != stored:
            save(connection, [game], *_CACHED)
            corrected += 1
        if game.playing:
            connection.execute(insert(steps), step_rows(game, history.line.items()))
        lifecycle.recount(connection, game)
        count += 1
        report(count)
    ids = connection.scalars(select(players.c.id)).all()
    for start in range(0, len(ids), PLAYERS_AT_ONCE):
        recount_wins(connection, ids[start : start + PLAYERS_AT_ONCE])
    count_races(connection)
    rate_all_again(connection)
    return Rebuilt(count, corrected)


def _refuse_unknown_rules(connection: Connection) -> None:
    for game in games_where(connection, games.c.rules_version != RULES_VERSION, limit=1):
        raise CannotRun(
            f"Game {game.id} was played under version {game.rules_version} of the rules, which "
            "this release does not know. Nothing was changed: upgrade Patience."
        )


def _in_order_of_starting(connection: Connection) -> Iterator[StoredGame]:
    """Player by player, which is all that streaks need."""
    for player_id in connection.scalars(select(players.c.id)).all():
        theirs = games_where(connection, games.c.player_id == player_id)
        yield from sorted(theirs, key=lambda game: (game.ordinal or 0, game.number))
