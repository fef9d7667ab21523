"""Who is an administrator. Whoever changes that first locks the site's settings."""

from sqlalchemy import Connection, exists, select, update

from app import clock
from app.admin import codes
from app.admin.codes import Purpose
from app.admin.log import Action, note
from app.admin.site_settings import stored_settings
from app.db.tables import admin_log, players
from app.errors import Conflict, NotFound, Refusal
from app.messages import _
from app.players.identity import Player

# Short, since whatever a server prints may be kept, and read by others.
SET_UP_LIFETIME = clock.HOUR


def administrators(connection: Connection) -> dict[int, str]:
    query = select(players.c.id, players.c.name).where(players.c.is_admin).order_by(players.c.id)
    return dict(connection.execute(query).all())


def offer_set_up(connection: Connection) -> str | None:
    """A code while there is no administrator. Each node has its own, and one use ends them all."""
    stored_settings(connection, lock=True)
    if administrators(connection):
        return None
    return codes.issue(connection, Purpose.SET_UP, SET_UP_LIFETIME)


def check_set_up_code(connection: Connection, code: str) -> None:
    if not codes.is_good(connection, Purpose.SET_UP, code):
        raise Refusal(
            "wrong_code",
            _(
                "This set-up link is incomplete, used or more than an hour old. "
                "While the site has no administrator, each start of the server prints a new one."
            ),
        )


def set_up(connection: Connection, player_id: int, code: str) -> None:
    stored_settings(connection, lock=True)
    check_set_up_code(connection, code)
    _promote(connection, player_id)
    note(connection, None, Action.SET_UP, player_id)


def make_admin(connection: Connection, by: Player | None, player_id: int) -> None:
    stored_settings(connection, lock=True)
    if player_id not in administrators(connection):
        _promote(connection, player_id)
        note(connection, by, Action.MAKE_ADMIN, player_id)


def revoke_admin(connection: Connection, player_id: int) -> None:
    """For the command line, which can always make another."""
    stored_settings(connection, lock=True)
    if player_id not in administrators(connection):
        raise Conflict("not_admin", _("That player is not an administrator."))
    _demote(connection, None, player_id)


def step_down(connection: Connection, admin: Player) -> None:
    """Before an administrator deletes their account. Of two at once, the second is refused."""
    stored_settings(connection, lock=True)
    if administrators(connection).keys() == {admin.id}:
        raise Conflict(
            "last_admin",
            _(
                "You are this site's only administrator. "
                "First make another account one, on the host's page."
            ),
        )
    _demote(connection, admin, admin.id)


def _promote(connection: Connection, player_id: int) -> None:
    found = connection.execute(
        select(players.c.password_hash).filter_by(id=player_id).with_for_update(key_share=True)
    ).first()
    if found is None:
        raise NotFound("player")
    if found.password_hash is None:
        raise Conflict(
            "no_account",
            _("A guest cannot be an administrator. They must choose a name and a password first."),
        )
    player = update(players).filter_by(id=player_id)
    connection.execute(player.values(is_admin=True))
    # An administrator who once gave them a recovery code may have kept it.
    was_given_code = exists().where(
        admin_log.c.player_id == player_id,
        admin_log.c.action == Action.RECOVERY_CODE.value,
        admin_log.c.admin_name.is_not(None),
    )
    connection.execute(player.where(was_given_code).values(recovery_hash=None))
    codes.withdraw(connection, Purpose.SET_UP)


def _demote(connection: Connection, by: Player | None, player_id: int) -> None:
    connection.execute(update(players).filter_by(id=player_id).values(is_admin=False))
    note(connection, by, Action.REVOKE_ADMIN, player_id)
