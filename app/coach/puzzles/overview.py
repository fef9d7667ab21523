"""What the page of puzzles shows a player."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from app import clock
from app.coach.puzzles.collection import SHARED, is_new_to
from app.coach.puzzles.mistakes import unsearched_games
from app.coach.puzzles.rating import Rating, shown_change
from app.coach.puzzles.tries import rating_of
from app.db.tables import games, puzzle_tries, puzzles
from app.rules.game import Game
from app.rules.games import stored_game
from app.rules.history import Status
from app.teaching.themes import THEMES, Theme

_MOST_OWN, _MOST_TRIES = 6, 20
_SOLVED = func.count(case((puzzle_tries.c.status == Status.WON.value, 1)))


class OwnPuzzle(NamedTuple):
    game_id: str
    rules: Game
    played_at: datetime
    # Packed.
    position: str


class ThemeRecord(NamedTuple):
    theme: Theme
    tried: int
    solved: int


class PastTry(NamedTuple):
    id: str
    game: str
    began_at: datetime
    status: str
    # None while it is open, since it is a clue.
    theme: Theme | None
    is_own: bool
    change: int | None


class Overview(NamedTuple):
    rating: Rating
    tried: int
    solved: int
    own: list[OwnPuzzle]
    # Whether some reviewed games have yet to be searched for puzzles.
    can_search: bool
    themes: list[ThemeRecord]
    history: list[PastTry]


def overview_of(connection: Connection, player_id: int | None, kind: str | None) -> Overview:
    """Only first tries count."""
    of_kind = [puzzles.c.game == kind] if kind else []
    firsts = select(puzzle_tries).filter_by(player_id=player_id, again=False).join(puzzles)
    firsts = firsts.where(*of_kind)
    answered = firsts.where(puzzle_tries.c.status != Status.PLAYING.value).group_by(puzzles.c.theme)
    counts = answered.with_only_columns(puzzles.c.theme, func.count(), _SOLVED)
    records = {theme: (tried, solved) for theme, tried, solved in connection.execute(counts)}
    stocked = set(connection.scalars(select(puzzles.c.theme).where(SHARED, *of_kind).distinct()))
    latest = firsts.add_columns(*puzzles.c["game", "theme", "game_number"])
    latest = latest.order_by(puzzle_tries.c.created_at.desc()).limit(_MOST_TRIES)
    return Overview(
        rating=rating_of(connection, player_id),
        tried=sum(tried for tried, _ in records.values()),
        solved=sum(solved for _, solved in records.values()),
        own=own_puzzles(connection, player_id, kind),
        can_search=bool(player_id and unsearched_games(connection, player_id, kind)),
        themes=[
            ThemeRecord(theme, *records.get(name, (0, 0)))
            for name, theme in THEMES.items()
            if name in stocked
        ],
        history=[
            PastTry(
                row.id,
                row.game,
                clock.moment(row.created_at),
                row.status,
                None if row.status == Status.PLAYING.value else THEMES.get(row.theme),
                row.game_number is not None,
                shown_change(row.rating, row.change),
            )
            for row in connection.execute(latest)
        ],
    )


def own_puzzles(connection: Connection, player_id: int | None, kind: str | None) -> list[OwnPuzzle]:
    """Those that the player has not had yet, from the latest game first."""
    query = select(games.c.id, games.c.created_at, *puzzles.c["game", "options", "holding"])
    query = query.select_from(puzzles.join(games))
    query = query.where(games.c.player_id == player_id, is_new_to(player_id))
    if kind:
        query = query.where(puzzles.c.game == kind)
    return [
        OwnPuzzle(
            row.id,
            stored_game(row.game, row.options),
            clock.moment(row.created_at),
            row.holding.partition("\n")[0],
        )
        for row in connection.execute(query.order_by(games.c.number.desc()).limit(_MOST_OWN))
    ]
