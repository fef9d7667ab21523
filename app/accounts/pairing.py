"""Short codes that sign a second device in as the same player."""

from sqlalchemy import Connection, delete, insert, select

from app import clock
from app.db.tables import devices, pairings
from app.errors import Refusal
from app.messages import _
from app.players.codes import code_hash, new_code
from app.players.identity import SignedOut

LIFETIME = 5 * clock.MINUTE
_CODE_LENGTH = 8


def offer_pairing(connection: Connection, device_id: int) -> str:
    # Held, so that the device is not signed out or deleted from under its code.
    device = select(devices.c.id).filter_by(id=device_id)
    if connection.scalar(device.with_for_update(read=True, key_share=True)) is None:
        raise SignedOut
    code, now = new_code(_CODE_LENGTH), clock.now()
    connection.execute(delete(pairings).where(pairings.c.expires_at <= now))
    row = {"code_hash": code_hash(code), "device_id": device_id, "expires_at": now + LIFETIME}
    connection.execute(insert(pairings), row)
    return code


def withdraw_pairings(connection: Connection, device_id: int) -> None:
    connection.execute(delete(pairings).filter_by(device_id=device_id))


def redeem_pairing(connection: Connection, typed_code: str) -> int:
    """Spend a code, and answer with the player who offered it."""
    device_id = connection.scalar(
        delete(pairings)
        .where(pairings.c.code_hash == code_hash(typed_code), pairings.c.expires_at > clock.now())
        .returning(pairings.c.device_id)
    )
    if device_id is None:
        raise Refusal(
            "wrong_code",
            _("That code is wrong, used or more than five minutes old. Get a new one."),
        )
    owner: int = connection.scalars(select(devices.c.player_id).filter_by(id=device_id)).one()
    return owner
