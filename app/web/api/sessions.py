"""Getting a device signed in, by password, pairing code or recovery code; and out again."""

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.accounts import credentials
from app.accounts.pairing import LIFETIME, offer_pairing, redeem_pairing
from app.accounts.signing_in import sign_browser_in
from app.contests.clubs.cards import has_card
from app.errors import Forbidden
from app.messages import _
from app.players import devices
from app.web.api.account import AccountWanted, NameAndPassword, NewAccount, repeated_answer
from app.web.api.credentials import guessing, player_with_password
from app.web.api.models import Body, Text, api_router
from app.web.caller import Anybody, Asking, AskingByName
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


class GuestChoice(Body):
    bring_guest: bool = Field(
        default=True,
        description="Whether a calling guest's games come along, unranked. "
        "If not, the guest stays as they are.",
    )


class SignIn(NameAndPassword, GuestChoice):
    pass


class PairingCode(GuestChoice):
    code: Text


class Recovery(AccountWanted, GuestChoice):
    code: Text


class Devices(BaseModel):
    devices: list[devices.Device]


@router.post("/sessions")
async def sign_in_by_password(caller: Anybody, body: SignIn) -> Session:
    """A calling guest's games join the account's history, unranked."""
    caller.spend(Rate.ACCOUNTS)
    player_id = await player_with_password(caller, body.name, body.password)
    browser = await caller.browser()
    token = await caller.database.write(sign_browser_in, player_id, browser, body.bring_guest)
    caller.remember(token)
    return Session(token=token)


@router.delete("/sessions/ended", status_code=204)
async def forget_ended_session(caller: Anybody) -> None:
    """Clears a cookie that was signed out from elsewhere, and no other."""
    if await caller.was_signed_out():
        caller.remember("")


@router.post("/pairings", status_code=201)
async def offer_code(caller: AskingByName) -> Pairing:
    """A code that signs another device in as the caller, once, within five minutes."""
    player = await caller.known_player()
    caller.spend(Rate.ACCOUNTS)
    # Or whoever holds a shared tablet could take a classmate home.
    if await caller.database.read(has_card, player.id):
        raise Forbidden("has_card", _("Use your card on the other device."))
    code = await caller.database.write(offer_pairing, player.device_id)
    site = caller.site
    # After the #, the code reaches no proxy's log.
    url = f"{site.url}/pair#{code}"
    return Pairing(
        code=code, url=url, qr=qr_code(url), reachable=site.reachable, seconds=LIFETIME // 1000
    )


@router.post("/pairings/redeem")
async def redeem_code(caller: Anybody, body: PairingCode) -> Session:
    browser = await caller.browser()

    def redeem(connection: Connection) -> str:
        player_id = redeem_pairing(connection, body.code)
        return sign_browser_in(connection, player_id, browser, body.bring_guest)

    with guessing(caller):
        token = await caller.database.write(redeem)
    caller.remember(token)
    return Session(token=token)


@router.post("/recoveries")
async def recover_account(caller: Anybody, body: Recovery) -> NewAccount:
    """Spends the recovery code on a new password, and signs every other device out."""
    caller.spend(Rate.ACCOUNTS)
    if again := await repeated_answer(caller, body):
        return again
    browser = await caller.browser()
    password_hash = await caller.services.passwords.hash(body.password, await caller.asker())

    def recover(connection: Connection) -> NewAccount:
        player_id, code = credentials.recover(connection, body.name, body.code, password_hash)
        token = sign_browser_in(connection, player_id, browser, body.bring_guest)
        devices.note_attempt(connection, token, body.attempt)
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
async def sign_out(caller: AskingByName, device_id: Annotated[int, Path(ge=1, lt=2**31)]) -> None:
    player = await caller.known_player()
    await caller.database.write(devices.sign_out, player.id, device_id, player.device_id)
    if device_id == player.device_id:
        caller.remember("")
