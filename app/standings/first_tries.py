"""Which games a player began at the deal, without having played that deal before."""

from sqlalchemy import ColumnElement, Connection, Select, func, select

from app.db.tables import games


def first_tries(player_id: int | None, *among: ColumnElement[bool]) -> Select[int]:
    """Their numbers. A deal that was put away unplayed is no try."""
    began = func.coalesce(games.c.started_at, games.c.created_at)
    turn = func.row_number().over(
        partition_by=tuple(games.c["game", "options", "seed"]), order_by=(began, games.c.number)
    )
    tries = (
        select(games.c.number, games.c.copied, turn.label("turn"))
        .where(games.c.player_id == player_id, games.c.branch_of.is_(None), *among)
        .where(games.c.started_at.is_not(None) | (games.c.height > 0))
        .subquery()
    )
    return select(tries.c.number).where(tries.c.turn == 1, ~tries.c.copied)


def is_first_try(connection: Connection, game_number: int) -> bool:
    deal = select(*games.c["player_id", "game", "seed"]).filter_by(number=game_number)
    player_id, game, seed = connection.execute(deal).one()
    query = first_tries(player_id, games.c.game == game, games.c.seed == seed)
    return game_number in connection.scalars(query).all()
