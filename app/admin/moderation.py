"""Dealing with one player. `by` is an administrator, or None for the command line."""

from sqlalchemy import Connection, select

from app.accounts.credentials import rename, renew_recovery_code
from app.admin.log import Action, note
from app.db.tables import players
from app.errors import Forbidden, NotFound
from app.messages import _
from app.players.devices import sign_out_all
from app.players.identity import IS_SOMEBODY, Player


def rename_player(connection: Connection, by: Player | None, player_id: int, name: str) -> None:
    before = _name_of_subject(connection, by, player_id)
    rename(connection, player_id, name)
    note(connection, by, Action.RENAME, player_id, before)


def give_recovery_code(connection: Connection, by: Player | None, player_id: int) -> str:
    _name_of_subject(connection, by, player_id)
    note(connection, by, Action.RECOVERY_CODE, player_id)
    return renew_recovery_code(connection, player_id)


def begin_removal(connection: Connection, by: Player | None, player_id: int) -> None:
    """Erasing takes many transactions. Before the first, it is logged and they stop playing."""
    name = _name_of_subject(connection, by, player_id)
    # An administrator answers to the others for whom they removed. The command leaves no name.
    note(connection, by, Action.REMOVE, detail=name if by else None)
    sign_out_all(connection, player_id)


def _name_of_subject(connection: Connection, by: Player | None, player_id: int) -> str:
    """Or one administrator could act in another's name, or lock the rest out."""
    query = select(players.c.name, players.c.is_admin).filter_by(id=player_id).where(IS_SOMEBODY)
    subject = connection.execute(query.with_for_update(key_share=True)).first()
    if subject is None:
        raise NotFound("player")
    if by and subject.is_admin:
        raise Forbidden(
            "is_admin", _("Only a command on the server can do that to an administrator.")
        )
    return str(subject.name)
