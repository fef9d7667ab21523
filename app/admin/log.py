"""What administrators and the host's commands have done, and to whom."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from app import clock
from app.db.tables import admin_log
from app.players.identity import Player, name_of

KEPT = 365 * clock.DAY
_PAGE_SIZE = 20


class Action(StrEnum):
    """Stored. templates/admin/log.html has a sentence for each."""

    SET_UP = "set_up"
    MAKE_ADMIN = "make_admin"
    REVOKE_ADMIN = "revoke_admin"
    RENAME = "rename"
    REMOVE = "remove"
    RECOVERY_CODE = "recovery_code"
    BACKUP = "backup"
    SITE_NAME = "site_name"
    TIME_ZONE = "time_zone"
    NOTICE = "notice"
    CONTACT = "contact"
    CLOSE_SITE = "close_site"
    OPEN_SITE = "open_site"
    INVITE = "invite"
    WITHDRAW_INVITATIONS = "withdraw_invitations"


class Entry(NamedTuple):
    at: datetime
    admin_name: str | None
    action: Action
    player_name: str | None
    detail: str | None


def note(
    connection: Connection,
    admin: Player | None,
    action: Action,
    player_id: int | None = None,
    detail: str | None = None,
) -> None:
    """`admin` is None for the command line. Call it in the transaction of the deed."""
    row = {
        "at": clock.now(),
        "admin_name": admin.name if admin else None,
        "action": action.value,
        "player_id": player_id,
        "player_name": name_of(connection, player_id) if player_id else None,
        "detail": detail,
    }
    connection.execute(insert(admin_log), row)


def entries(connection: Connection, before: int | None) -> tuple[list[Entry], int | None]:
    """A page, the latest first, and the `before` of the next one."""
    query = select(admin_log).order_by(admin_log.c.id.desc()).limit(_PAGE_SIZE + 1)
    rows = connection.execute(query.where(admin_log.c.id < before) if before else query).all()
    page = [
        Entry(clock.moment(row.at), row.admin_name, Action(row.action), row.player_name, row.detail)
        for row in rows[:_PAGE_SIZE]
    ]
    return page, rows[_PAGE_SIZE - 1].id if len(rows) > _PAGE_SIZE else None


def clear_old_entries(connection: Connection) -> None:
    connection.execute(delete(admin_log).where(admin_log.c.at < clock.now() - KEPT))
