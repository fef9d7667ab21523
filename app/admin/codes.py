"""The codes in set-up links and in the host's invitations. Only their hashes are stored."""

from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select

from app import clock
from app.db.tables import site_codes
from app.players.codes import code_hash, new_code

_LENGTH = 20


class Purpose(StrEnum):
    SET_UP = "set_up"
    INVITATION = "invitation"


def issue(connection: Connection, purpose: Purpose, lifetime: int) -> str:
    code, now = new_code(_LENGTH), clock.now()
    connection.execute(delete(site_codes).where(site_codes.c.expires_at <= now))
    row = {"code_hash": code_hash(code), "purpose": purpose.value, "expires_at": now + lifetime}
    connection.execute(insert(site_codes), row)
    return code


def is_good(connection: Connection, purpose: Purpose, typed: str) -> bool:
    found = exists().where(_live(purpose), site_codes.c.code_hash == code_hash(typed))
    return bool(connection.scalar(select(found)))


def count_good(connection: Connection, purpose: Purpose) -> int:
    return connection.execute(select(func.count()).where(_live(purpose))).scalar_one()


def withdraw(connection: Connection, purpose: Purpose) -> None:
    connection.execute(delete(site_codes).filter_by(purpose=purpose.value))


def _live(purpose: Purpose) -> ColumnElement[bool]:
    return (site_codes.c.purpose == purpose.value) & (site_codes.c.expires_at > clock.now())
