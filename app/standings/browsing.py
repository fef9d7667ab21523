"""Which boards have players on them, so that a visitor need not try hundreds."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from app.db.tables import games, high_scores
from app.rules.game import Game
from app.rules.games import GAMES, game_for, stored_game
from app.standings.boards import ALL_TIME

# Counting stops here, so that it costs no more as boards grow.
MOST_COUNTED = 250


class Division(NamedTuple):
    """Games that are ranked together."""

    rules: Game
    winnable: bool = False
    level: str | None = None

    @property
    def deals(self) -> str:
        return self.level or ("winnable" if self.winnable else "random")

    @property
    def query(self) -> dict[str, object]:
        """What leads to its boards at /leaderboard."""
        options = [f"{name}:{value}" for name, value in self.rules.options.items()]
        return {"game": self.rules.id, "option": options, "deals": self.deals}

    @classmethod
    def of(cls, rules: Game, deals: str) -> "Division":
        return cls(rules, deals != "random", None if deals in ("random", "winnable") else deals)


def _filled() -> ColumnElement[str]:
    """Every all-time board's name. Each is one step in the index, however long the boards are."""
    first = select(func.min(high_scores.c.board)).filter_by(period=ALL_TIME)
    names = select(first.scalar_subquery().label("name")).cte("names", recursive=True)
    following = first.where(high_scores.c.board > names.c.name).scalar_subquery()
    return names.union_all(select(following).where(names.c.name.is_not(None))).c.name


_NAME = _filled()
_ROWS = select(high_scores.c.game_number).filter_by(period=ALL_TIME, board=_NAME)
_ROWS = _ROWS.correlate_except(high_scores)
_DIVISION = games.c["game", "options", "winnable", "level"]
# Counted by a column of the index, so that no row is looked up.
_PLAYERS = _ROWS.with_only_columns(high_scores.c.player_id).limit(MOST_COUNTED)
_SIZE = select(func.count()).select_from(_PLAYERS.subquery())
# Pure boards and those of wins only repeat the plain ones. Any game on a board says what it is for.
_PLAIN = (
    select(_ROWS.limit(1).scalar_subquery().label("number"), _SIZE.scalar_subquery().label("size"))
    .where(_NAME.not_like("%: %"), _NAME.not_like("% pure%"))
    .cte("plain")
    .prefix_with("MATERIALIZED")
)
_FILLED = select(*_DIVISION, _PLAIN.c.size).join_from(
    _PLAIN, games, games.c.number == _PLAIN.c.number
)


def filled_divisions(connection: Connection) -> dict[Division, int]:
    """With the players on each one's all-time score board. The busiest comes first."""
    sizes = {
        Division(stored_game(row.game, row.options), row.winnable, row.level): row.size
        for row in connection.execute(_FILLED)
    }
    kinds = list(GAMES)

    def busiest_then_best_known(one: Division) -> tuple[int, int, bool, str]:
        is_unusual = one.rules.options != game_for(one.rules.id).options
        return -sizes[one], kinds.index(one.rules.id), is_unusual, one.rules.board_name + one.deals

    return {one: sizes[one] for one in sorted(sizes, key=busiest_then_best_known)}


def last_division(connection: Connection, player_id: int | None, game: str) -> Division | None:
    """Of the player's latest ranked game: of this kind, or with no kind given, of any."""
    query = select(*_DIVISION).filter_by(player_id=player_id, counted=True)
    if game:
        query = query.filter_by(game=game)
    row = connection.execute(query.order_by(games.c.number.desc()).limit(1)).first()
    return Division(stored_game(*row[:2]), *row[2:]) if row else None


def opening_division(
    filled: dict[Division, int], last: Division | None, game: str
) -> Division | None:
    """The player's last, unless nobody is on it and somebody is on another."""
    if last in filled:
        return last
    same_kind = [one for one in filled if one.rules.id == (game or (last and last.rules.id))]
    return next(iter(same_kind or ([] if game else filled)), last)
