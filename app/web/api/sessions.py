"""Getting a device signed in, by password, pairing code or recovery code; and out again."""

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.players import accounts, devices
from app.players.pairing import LIFETIME, offer_pairing, redeem_pairing
from app.upkeep.signing_in import sign_in
from app.web.api.account import NameAndPassword, NewAccount
from app.web.api.credentials import guessing, player_with_password
from app.web.api.models import Body, Text, api_router
from app.web.caller import Asking
from app.web.limits import Rate
from app.web.qr import QrCode, qr_code

router = api_router("sessions")


class Session(BaseModel):
    token: str


class Pairing(BaseModel):
    code: str
    url: str
    qr: QrCode
    reachable: bool = Field(description="False when only the server's own machine can open `url`.")
    seconds: int = Field(description="How long the code is good for.")


class PairingCode(Body):
    code: Text


class Recovery(NameAndPassword):
    code: Text


class Devices(BaseModel):
    devices: list[devices.Device]


@router.post("/sessions")
async def sign_in_by_password(caller: Asking, body: NameAndPassword) -> Session:
    """A calling guest's games join the account's history, unranked."""
    caller.spend(Rate.ACCOUNTS)
    player_id = await player_with_password(caller, body.name, body.password)
    token = await caller.database.write(
        sign_in, player_id, await caller.player(), caller.user_agent
    )
    caller.remember(token)
    return Session(token=token)


@router.post("/pairings", status_code=201)
async def offer_code(caller: Asking) -> Pairing:
    """A code that signs another device in as the caller, once, within five minutes."""
    player = await caller.known_player()
    caller.spend(Rate.ACCOUNTS)
    code = await caller.database.write(offer_pairing, player.device_id)
    site = caller.site
    # After the #, the code reaches no proxy's log.
    url = f"{site.url}/pair#{code}"
    return Pairing(
        code=code, url=url, qr=qr_code(url), reachable=site.reachable, seconds=LIFETIME // 1000
    )


@router.post("/pairings/redeem")
async def redeem_code(caller: Asking, body: PairingCode) -> Session:
    before = await caller.player()

    def redeem(connection: Connection) -> str:
        return sign_in(connection, redeem_pairing(connection, body.code), before, caller.user_agent)

    with guessing(caller):
        token = await caller.database.write(redeem)
    caller.remember(token)
    return Session(token=token)


@router.post("/recoveries")
async def recover_account(caller: Asking, body: Recovery) -> NewAccount:
    """Spends the recovery code on a new password, and signs every other device out."""
    caller.spend(Rate.ACCOUNTS)
    before = await caller.player()
    password_hash = await caller.services.passwords.hash(body.password)

    def recover(connection: Connection) -> NewAccount:
        player_id, code = accounts.recover(connection, body.name, body.code, password_hash)
        token = sign_in(connection, player_id, before, caller.user_agent)
        return NewAccount(token=token, recovery_code=code)

    with guessing(caller):
        account = await caller.database.write(recover)
    caller.remember(account.token)
    return account


@router.get("/devices")
async def list_devices(caller: Asking) -> Devices:
    player = await caller.known_player()
    found = await caller.database.read(devices.devices_of, player.id, player.device_id)
    return Devices(devices=found)


@router.delete("/devices/{device_id}", status_code=204)
async def sign_out(caller: Asking, device_id: Annotated[int, Path(ge=1, lt=2**31)]) -> None:
    player = await caller.known_player()
    await caller.database.write(devices.sign_out, player.id, device_id)
    if device_id == player.device_id:
        caller.remember("")
