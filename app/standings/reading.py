"""Pages of a leaderboard."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, Field
from sqlalchemy import Connection, Row, Select, Table, bindparam, func, select

from app.db.tables import games, high_scores, players, win_rates
from app.generated_names import name_to_show
from app.message_field import MessageText
from app.rules.games import stored_game
from app.rules.serialization import unpack
from app.standings.boards import Board, Order

PAGE_SIZE = 25
AnyRow = Row[*tuple[Any, ...]]


class Place(BaseModel):
    rank: int = Field(description="Equal rows share a rank.")
    player: MessageText
    is_you: bool
    has_profile: bool = Field(default=False, description="At /api/players/{player}.")


class ScoreRow(Place):
    score: int
    moves: int
    seconds: float = Field(description="Play time; on a board by `time`, total time.")
    won: bool
    gave_up: bool = Field(description="Its player left it while there were moves that help.")
    game_id: str
    progress: float | None = Field(
        default=None, description="From 0 to 1, for a game not won that is ordered by it."
    )


class WinRateRow(Place):
    played: int
    won: int
    win_rate: float = Field(description="From 0 to 1.")


R = TypeVar("R", bound=Place)


class BoardPage(BaseModel, Generic[R]):
    rows: list[R]
    you: R | None = Field(description="The caller's own row, on whatever page it is.")
    page: int
    next: int | None = Field(description="The number of the next page.")


class _Queries(NamedTuple):
    page: Select[*tuple[Any, ...]]
    own: Select[*tuple[Any, ...]]
    above: Select[int]


def board_page(
    connection: Connection,
    board: Board,
    order: Order,
    viewer: int | None,
    page: int = 1,
    size: int = PAGE_SIZE,
) -> BoardPage[ScoreRow] | BoardPage[WinRateRow]:
    if order is Order.WIN_RATE:
        return win_rate_page(connection, board, viewer, page, size)
    return score_page(connection, board, viewer, page, size, order)


def score_page(
    connection: Connection,
    board: Board,
    viewer: int | None,
    page: int = 1,
    size: int = PAGE_SIZE,
    order: Order = Order.SCORE,
) -> BoardPage[ScoreRow]:
    board = board.by(order)

    def build(row: AnyRow, place: dict[str, Any]) -> ScoreRow:
        millis = row.finished_at - row.created_at if order is Order.TIME else row.millis
        figures = {"score": row.score, "moves": row.moves, "seconds": round(millis / 1000, 1)}
        won, rules = row.status == "won", stored_game(row.game, row.options)
        by_progress = rules.ranks_by_progress and not won
        progress = rules.progress(unpack(rules, row.position)) if by_progress else None
        ended = {"won": won, "gave_up": row.ending == "given_up"}
        return ScoreRow(**place, **figures, **ended, game_id=row.id, progress=progress)

    return BoardPage[ScoreRow](**_page(connection, high_scores, board, viewer, page, size, build))


def win_rate_page(
    connection: Connection, board: Board, viewer: int | None, page: int = 1, size: int = PAGE_SIZE
) -> BoardPage[WinRateRow]:
    def build(row: AnyRow, place: dict[str, Any]) -> WinRateRow:
        return WinRateRow(**place, played=row.played, won=row.won, win_rate=row.won / row.played)

    return BoardPage[WinRateRow](**_page(connection, win_rates, board, viewer, page, size, build))


def rank_of(connection: Connection, table: Table, board: Board, merit: int) -> int:
    return 1 + connection.scalars(_queries(table).above, board._asdict() | {"merit": merit}).one()


def _page(
    connection: Connection,
    table: Table,
    board: Board,
    viewer: int | None,
    page: int,
    size: int,
    build: Callable[[AnyRow, dict[str, Any]], R],
) -> dict[str, Any]:
    queries, on_board = _queries(table), board._asdict()

    def placed(row: AnyRow, rank: int) -> R:
        name = name_to_show(row.name, row.is_guest)
        who = {"player": name, "is_you": row.player_id == viewer, "has_profile": not row.hidden}
        return build(row, {"rank": rank, **who})

    skipped = (page - 1) * size
    found = connection.execute(queries.page, {**on_board, "size": size + 1, "skip": skipped}).all()
    ranks: dict[int, int] = {}
    for index, row in enumerate(found):
        ranks.setdefault(row.merit, skipped + index + 1)
    if found and skipped:
        # The first row may be tied with rows of the page before.
        first = found[0].merit
        ranks[first] = rank_of(connection, table, board, first)
    rows = [placed(row, ranks[row.merit]) for row in found[:size]]
    you = next((row for row in rows if row.is_you), None)
    if you is None and viewer is not None:
        own = connection.execute(queries.own, {**on_board, "viewer": viewer}).first()
        you = placed(own, rank_of(connection, table, board, own.merit)) if own else None
    return {"rows": rows, "you": you, "page": page, "next": page + 1 if len(found) > size else None}


@cache
def _queries(table: Table) -> _Queries:
    on_board = (table.c.period == bindparam("period"), table.c.board == bindparam("name"))
    order = (table.c.merit.desc(), table.c.player_id.desc())
    is_guest = players.c.password_hash.is_(None).label("is_guest")
    details = select(table, *players.c["name", "hidden"], is_guest)
    details = details.join(players, players.c.id == table.c.player_id)
    if table is high_scores:
        shown = games.c["id", "score", "moves", "millis", "status", "game", "options", "position"]
        details = details.add_columns(*shown, *games.c["created_at", "finished_at", "ending"])
        details = details.join(games, games.c.number == table.c.game_number)
    details = details.where(*on_board)
    # Rows are skipped in the index alone, and only those on the page are looked up.
    ids = select(table.c.player_id).where(*on_board).order_by(*order)
    window = ids.limit(bindparam("size")).offset(bindparam("skip")).correlate(None)
    return _Queries(
        # "+ 0" keeps the planner from walking the whole board to save a sort of one page.
        page=details.where(table.c.player_id.in_(window)).order_by(
            (table.c.merit + 0).desc(), order[1]
        ),
        own=details.where(table.c.player_id == bindparam("viewer")),
        above=select(func.count()).where(*on_board, table.c.merit > bindparam("merit")),
    )
