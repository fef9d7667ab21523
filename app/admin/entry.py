"""Who may become a player."""

from sqlalchemy import Connection

from app.admin.site_settings import stored_settings
from app.errors import Forbidden
from app.players.identity import Player, create_guest


class InviteOnly(Forbidden):
    def __init__(self) -> None:
        super().__init__(
            "invite_only",
            "This site is for invited players. Open your invitation, "
            "or sign in if you have played here before.",
        )


def admit_guest(connection: Connection, device_label: str, invited: bool) -> tuple[Player, str]:
    """It asks the database, since a worker may hear of a change a moment late."""
    if not invited and stored_settings(connection).invite_only:
        raise InviteOnly
    return create_guest(connection, device_label)
