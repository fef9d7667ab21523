"""The browsers and programs that a player is signed in on."""

import re
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update
from ua_parser import parse

from app import clock
from app.db.tables import devices, sign_outs
from app.errors import NotFound
from app.players.codes import new_token, token_hash

MOST_DEVICES = 50
# Real ones are far shorter, and the parser's time grows faster than the length.
_LONGEST_USER_AGENT = 400


class Device(BaseModel):
    id: int
    label: str
    signed_in_at: datetime
    current: bool


def label_of(user_agent: str) -> str:
    """The first call compiles the parser's patterns: make it off the event loop, in no write."""
    found = parse(user_agent[:_LONGEST_USER_AGENT])
    browser = found.user_agent.family if found.user_agent else "A program"
    browser = re.sub("Mobile | Mobile| iOS", "", browser)
    system = found.os and found.os.family
    if found.device and found.device.brand == "Apple":
        system = found.device.family
    return f"{browser} on {system}" if system else browser


def add_device(connection: Connection, player_id: int, label: str) -> tuple[int, str]:
    """The new device's id and token. Past the limit, the oldest device is signed out."""
    token = new_token()
    row = {
        "player_id": player_id,
        "token_hash": token_hash(token),
        "label": label,
        "created_at": clock.now(),
    }
    device_id = connection.scalars(insert(devices).returning(devices.c.id), row).one()
    newest_first = select(devices.c.id).filter_by(player_id=player_id).order_by(devices.c.id.desc())
    end_devices(connection, devices.c.id.in_(newest_first.offset(MOST_DEVICES)))
    return device_id, token


def devices_of(connection: Connection, player_id: int, current_id: int) -> list[Device]:
    query = select(devices).filter_by(player_id=player_id).order_by(devices.c.id.desc())
    return [
        Device(
            id=row.id,
            label=row.label,
            signed_in_at=clock.moment(row.created_at),
            current=row.id == current_id,
        )
        for row in connection.execute(query)
    ]


def sign_out(connection: Connection, player_id: int, device_id: int) -> None:
    if not end_devices(connection, devices.c.player_id == player_id, devices.c.id == device_id):
        raise NotFound("device")


def sign_out_all(connection: Connection, player_id: int, but: int | None = None) -> None:
    end_devices(connection, devices.c.player_id == player_id, devices.c.id != but)


def end_devices(connection: Connection, *which: ColumnElement[bool]) -> int:
    """The one way in which a device goes. Answers with how many went."""
    hashes = connection.scalars(delete(devices).where(*which).returning(devices.c.token_hash)).all()
    if hashes:
        connection.execute(
            insert(sign_outs), [{"token_hash": h, "at": clock.now()} for h in hashes]
        )
    return len(hashes)


def was_signed_out(connection: Connection, token: str) -> bool:
    """False for a token that this database never knew, or whose idle guest was cleared away."""
    known = exists().where(sign_outs.c.token_hash == token_hash(token))
    return bool(connection.scalar(select(known)))


def note_attempt(connection: Connection, token: str, attempt: str | None) -> None:
    """Remember the key of the request that this token answers, in case the answer is lost."""
    if attempt:
        device = update(devices).filter_by(token_hash=token_hash(token))
        connection.execute(device.values(attempt_hash=token_hash(attempt)))


def device_of_attempt(connection: Connection, player_id: int, attempt: str) -> int | None:
    query = select(devices.c.id).filter_by(player_id=player_id, attempt_hash=token_hash(attempt))
    device_id: int | None = connection.scalar(query)
    return device_id
