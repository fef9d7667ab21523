"""Closed groups of players. A contest or a room that names one is for its members alone."""

from sqlalchemy import Connection, delete, exists, select, update

from app.db.tables import audiences
from app.db.upsert import upsert


def admit(
    connection: Connection, audience: str, player_id: int, nickname: str | None = None
) -> None:
    """Admitting again changes the name that the others see."""
    row = {"name": audience, "player_id": player_id, "nickname": nickname}
    upsert(connection, audiences, [row])


def dismiss(connection: Connection, audience: str, player_id: int) -> None:
    connection.execute(delete(audiences).filter_by(name=audience, player_id=player_id))


def is_admitted(connection: Connection, audience: str, player_id: int | None) -> bool:
    own = exists().where(audiences.c.name == audience, audiences.c.player_id == player_id)
    return bool(connection.scalar(select(own)))


def members_of(connection: Connection, audience: str) -> dict[int, str | None]:
    """Each player, with their nickname there."""
    query = select(audiences.c.player_id, audiences.c.nickname).filter_by(name=audience)
    return dict(connection.execute(query).all())


def hand_over_admissions(connection: Connection, guest_id: int, player_id: int) -> None:
    """Where both are members, the account keeps its own nickname."""
    already_in = select(audiences.c.name).filter_by(player_id=player_id).correlate(None)
    theirs = update(audiences).filter_by(player_id=guest_id)
    connection.execute(
        theirs.where(audiences.c.name.not_in(already_in)).values(player_id=player_id)
    )
