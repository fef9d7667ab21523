"""The browsers and programs that a player is signed in on."""

import re
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update
from ua_parser import parse

from app import clock
from app.db.tables import device_players, devices, pairings, players, sign_outs
from app.errors import NotFound
from app.message_field import MessageText
from app.messages import _
from app.players.codes import new_token, token_hash

MOST_DEVICES = 50
# Real ones are far shorter, and the parser's time grows faster than the length.
_LONGEST_USER_AGENT = 400
_PROGRAM = _("A program")
# What stands between the browser and the system in a stored label.
_ON = " on "


class Device(BaseModel):
    id: int
    label: MessageText
    signed_in_at: datetime
    current: bool


def label_of(user_agent: str) -> str:
    """The first call compiles the parser's patterns: make it off the event loop, in no write."""
    found = parse(user_agent[:_LONGEST_USER_AGENT])
    browser = found.user_agent.family if found.user_agent else _PROGRAM
    browser = re.sub("Mobile | Mobile| iOS", "", browser)
    system = found.os and found.os.family
    if found.device and found.device.brand == "Apple":
        system = found.device.family
    return browser + _ON + system if system else browser


def _label_to_show(stored: str) -> str:
    name, *system = stored.split(_ON, 1)
    browser = _PROGRAM if name == _PROGRAM else name
    # Translators: A device: "Firefox on Windows".
    return _("{browser} on {system}", browser=browser, system=system[0]) if system else browser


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
    _make_room(connection, player_id, device_id)
    return device_id, token


def give_device(connection: Connection, device_id: int, player_id: int) -> None:
    """To a guest. It keeps its token, so it need not hear of that."""
    device = update(devices).filter_by(id=device_id)
    connection.execute(device.values(player_id=player_id, attempt_hash=None))
    connection.execute(delete(pairings).filter_by(device_id=device_id))
    _make_room(connection, player_id, device_id)


def replace_device(connection: Connection, device_id: int, token: str) -> None:
    """The device with that token is the same browser, and remembers the same guests."""
    new = select(devices.c.id).filter_by(token_hash=token_hash(token)).scalar_subquery()
    connection.execute(update(device_players).filter_by(device_id=device_id).values(device_id=new))
    end_devices(connection, devices.c.id == device_id)


def _make_room(connection: Connection, player_id: int, newcomer: int) -> None:
    others = select(devices.c.id).filter_by(player_id=player_id).where(devices.c.id != newcomer)
    too_many = others.order_by(devices.c.id.desc()).offset(MOST_DEVICES - 1)
    end_devices(connection, devices.c.id.in_(too_many))


def devices_of(connection: Connection, player_id: int, current_id: int) -> list[Device]:
    query = select(devices).filter_by(player_id=player_id).order_by(devices.c.id.desc())
    return [
        Device(
            id=row.id,
            label=_label_to_show(row.label),
            signed_in_at=clock.moment(row.created_at),
            current=row.id == current_id,
        )
        for row in connection.execute(query)
    ]


def sign_out(connection: Connection, player_id: int, device_id: int, current_id: int) -> None:
    """Only a device that signs itself out forgets all its guests."""
    if device_id == current_id:
        end_devices(connection, devices.c.id == device_id)
    elif not _take_off(connection, player_id, devices.c.id == device_id):
        raise NotFound("device")


def sign_out_all(connection: Connection, player_id: int, but: int | None = None) -> None:
    """No device can switch back to them either."""
    connection.execute(delete(device_players).filter_by(player_id=player_id))
    _take_off(connection, player_id, devices.c.id != but)


def _take_off(connection: Connection, player_id: int, which: ColumnElement[bool]) -> int:
    """A shared device goes to another of its guests, who may have no other. Gives how many."""
    theirs = (devices.c.player_id == player_id, which)
    heirs = connection.execute(
        select(devices.c.id, func.min(players.c.id))
        .select_from(devices.join(device_players))
        .join(players, players.c.id == device_players.c.player_id)
        .where(*theirs, players.c.id != player_id, players.c.password_hash.is_(None))
        .group_by(devices.c.id)
    ).all()
    for device_id, heir in heirs:
        forgotten = delete(device_players).filter_by(device_id=device_id, player_id=player_id)
        connection.execute(forgotten)
        give_device(connection, device_id, heir)
    return len(heirs) + end_devices(connection, *theirs)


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
