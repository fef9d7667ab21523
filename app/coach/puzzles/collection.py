"""The puzzles that a server has, and which of them a player gets next."""

import random
from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, insert, select

from app.coach.puzzles.puzzle import Composed, Puzzle
from app.coach.puzzles.rating import Rating, first_rating
from app.db.tables import games, puzzle_tries, puzzles
from app.play.stored import variant_columns
from app.rules.game import Game
from app.rules.games import stored_game
from app.rules.moves import parse_move
from app.rules.serialization import pack, unpack

# The next is one of the nearest few, so that the games vary.
_NEAREST = 4
_SHARED = puzzles.c.game_number.is_(None)


class StoredPuzzle(NamedTuple):
    number: int
    rules: Game
    puzzle: Puzzle
    record: str
    rating: Rating
    # For one from a player's mistake, the game in which it was made.
    game_id: str | None


def add_puzzle(
    connection: Connection, game: Game, composed: Composed, game_number: int | None = None
) -> None:
    puzzle = composed.puzzle
    row = {
        **variant_columns(game),
        "record": composed.record,
        "holding": "\n".join(map(pack, puzzle.holding)),
        "solved": "\n".join(map(pack, puzzle.solved)),
        "solution": " ".join(map(str, puzzle.solution)),
        "rating": first_rating(puzzle),
        "tries": 0,
        "game_number": game_number,
    }
    connection.execute(insert(puzzles), row)


def stored_puzzle(connection: Connection, number: int) -> StoredPuzzle:
    query = select(puzzles, games.c.id).outerjoin(games).where(puzzles.c.number == number)
    row = connection.execute(query).one()
    rules = stored_game(row.game, row.options)
    holding, solved = ([unpack(rules, p) for p in t.split("\n")] for t in (row.holding, row.solved))
    puzzle = Puzzle(holding, solved, list(map(parse_move, row.solution.split())))
    return StoredPuzzle(number, rules, puzzle, row.record, Rating(row.rating, row.tries), row.id)


def next_puzzle(
    connection: Connection, player_id: int, rating: Rating, kind: str | None
) -> int | None:
    """One that is new to the player: their latest mistake, or else one near their rating."""
    tried = (puzzle_tries.c.player_id == player_id, puzzle_tries.c.puzzle == puzzles.c.number)
    new = select(puzzles.c.number).where(~exists().where(*tried))
    if kind:
        new = new.where(puzzles.c.game == kind)
    own = new.join(games).where(games.c.player_id == player_id)
    mistake: int | None = connection.scalar(
        own.order_by(games.c.number.desc(), puzzles.c.number).limit(1)
    )
    if mistake:
        return mistake
    by_distance = new.where(_SHARED).order_by(func.abs(puzzles.c.rating - rating.points))
    nearest = connection.scalars(by_distance.limit(_NEAREST)).all()
    # Each is twice as likely as the next.
    weights = [2.0**-place for place in range(len(nearest))]
    return int(random.choices(nearest, weights)[0]) if nearest else None


def count_untried(connection: Connection) -> Counter[str]:
    """By game, the solver's puzzles that are new to everybody."""
    untried = ~exists().where(puzzle_tries.c.puzzle == puzzles.c.number)
    query = select(puzzles.c.game, func.count()).where(_SHARED, untried).group_by(puzzles.c.game)
    return Counter({row[0]: row[1] for row in connection.execute(query)})
