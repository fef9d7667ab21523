"""Who may become a player: anybody, or on an invite-only site those who are invited."""

from sqlalchemy import Connection

from app import clock
from app.admin import codes
from app.admin.codes import Purpose
from app.admin.log import Action, note
from app.admin.site_settings import stored_settings
from app.errors import Forbidden, Refusal
from app.messages import _
from app.players.identity import Player, create_guest

INVITATION_LIFETIME = 7 * clock.DAY


class InviteOnly(Forbidden):
    def __init__(self) -> None:
        super().__init__(
            "invite_only",
            _(
                "This site is for invited players. "
                "Sign in if you have played here before, or ask its host for an invitation."
            ),
        )


def admit_guest(connection: Connection, device_label: str, invited: bool) -> tuple[Player, str]:
    """It asks the database, since a worker may hear of a change a moment late."""
    if not invited and stored_settings(connection).invite_only:
        raise InviteOnly
    return create_guest(connection, device_label)


def invite(connection: Connection, admin: Player) -> str:
    """A code for any number of people, so that one link serves a family."""
    note(connection, admin, Action.INVITE)
    return codes.issue(connection, Purpose.INVITATION, INVITATION_LIFETIME)


def withdraw_invitations(connection: Connection, admin: Player) -> None:
    note(connection, admin, Action.WITHDRAW_INVITATIONS)
    codes.withdraw(connection, Purpose.INVITATION)


def check_invitation(connection: Connection, code: str) -> None:
    if not codes.is_good(connection, Purpose.INVITATION, code):
        raise Refusal(
            "wrong_code",
            _(
                "This invitation is incomplete, withdrawn or more than a week old. "
                "Ask for a new one."
            ),
        )
