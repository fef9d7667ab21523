"""A player's say in how others see them."""

from sqlalchemy import Connection, delete, select, update

from app.db.tables import high_scores, players, win_rates
from app.players.identity import lock_player


def hide_profile(connection: Connection, player_id: int, hidden: bool) -> None:
    connection.execute(update(players).filter_by(id=player_id).values(hidden=hidden))


def declare_program(connection: Connection, player_id: int) -> None:
    """For good, or a program could take places as a person in between."""
    lock_player(connection, player_id)
    connection.execute(update(players).filter_by(id=player_id).values(is_program=True))
    for table in (high_scores, win_rates):
        connection.execute(delete(table).filter_by(player_id=player_id))


def profile_choices(connection: Connection, player_id: int) -> dict[str, bool]:
    query = select(players.c.hidden, players.c.is_program.label("program")).filter_by(id=player_id)
    return dict(connection.execute(query).mappings().first() or {"hidden": False, "program": False})
