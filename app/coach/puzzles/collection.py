"""The puzzles that a server has, and which of them a player gets next."""

import random
from collections import Counter
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, insert, select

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
SHARED = puzzles.c.game_number.is_(None)


class Wish(NamedTuple):
    """What the next puzzle should be like. None is for any."""

    game: str | None = None
    theme: str | None = None
    # The id of the player's own game that it comes from.
    source: str | None = None

    def conditions(self) -> list[ColumnElement[bool]]:
        source = select(games.c.number).filter_by(id=self.source).correlate(None)
        tests = (
            puzzles.c.game == self.game,
            puzzles.c.theme == self.theme,
            puzzles.c.game_number.in_(source),
        )
        return [test for wanted, test in zip(self, tests, strict=True) if wanted]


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
        "sequel": " ".join(map(str, puzzle.sequel)),
        "theme": puzzle.theme,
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
    solution, sequel = (list(map(parse_move, t.split())) for t in (row.solution, row.sequel))
    puzzle = Puzzle(holding, solved, solution, sequel=sequel, theme=row.theme)
    return StoredPuzzle(number, rules, puzzle, row.record, Rating(row.rating, row.tries), row.id)


def is_new_to(player_id: int | None) -> ColumnElement[bool]:
    tried = (puzzle_tries.c.player_id == player_id, puzzle_tries.c.puzzle == puzzles.c.number)
    return ~exists().where(*tried)


def next_puzzle(connection: Connection, player_id: int, rating: Rating, wish: Wish) -> int | None:
    """One that is new to the player: their latest mistake, or else one near their rating."""
    new = select(puzzles.c.number).where(is_new_to(player_id), *wish.conditions())
    own = new.join(games).where(games.c.player_id == player_id)
    mistake: int | None = connection.scalar(
        own.order_by(games.c.number.desc(), puzzles.c.number).limit(1)
    )
    if mistake:
        return mistake
    by_distance = new.where(SHARED).order_by(func.abs(puzzles.c.rating - rating.points))
    nearest = connection.scalars(by_distance.limit(_NEAREST)).all()
    # Each is twice as likely as the next.
    weights = [2.0**-place for place in range(len(nearest))]
    return int(random.choices(nearest, weights)[0]) if nearest else None


def count_untried(connection: Connection) -> Counter[Wish]:
    """The solver's puzzles that are new to everybody: by game, and by game and theme."""
    untried = ~exists().where(puzzle_tries.c.puzzle == puzzles.c.number)
    kinds = puzzles.c.game, puzzles.c.theme
    query = select(*kinds, func.count()).where(SHARED, untried).group_by(*kinds)
    counts = Counter[Wish]()
    for game, theme, count in connection.execute(query):
        counts.update(dict.fromkeys({Wish(game), Wish(game, theme)}, count))
    return counts


def game_with_theme(connection: Connection, theme: str) -> str | None:
    """The one whose puzzles have had it most often."""
    query = select(puzzles.c.game).filter_by(theme=theme).where(SHARED).group_by(puzzles.c.game)
    game: str | None = connection.scalar(query.order_by(func.count().desc()).limit(1))
    return game
