"""The caller's account, settings and data."""

from collections.abc import AsyncIterator

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from pydantic_core import to_json

from app.play.exporting import ExportedGame, export_page
from app.players import accounts
from app.players.names import clean_name
from app.players.preferences import Preferences, change_preferences
from app.web.answers import attachment
from app.web.api.credentials import confirmed_account
from app.web.api.models import Body, Text, api_router
from app.web.caller import Asking
from app.web.limits import Rate

router = api_router("account")


class NameAndPassword(Body):
    name: Text
    password: Text


class Confirmation(Body):
    password: Text = ""


class PasswordChange(Body):
    password: Text
    new_password: Text


class RecoveryCode(BaseModel):
    recovery_code: str = Field(description="Shown once. It sets a new password, once.")


class NewAccount(RecoveryCode):
    token: str


class Account(BaseModel):
    name: str
    is_guest: bool


class Export(BaseModel):
    name: str
    games: list[ExportedGame]


@router.post("/account", status_code=201)
async def open_account(caller: Asking, body: NameAndPassword) -> NewAccount:
    """Names the calling guest, or a new player. They keep their games."""
    caller.spend(Rate.ACCOUNTS)
    name = clean_name(body.name)
    await caller.database.read(accounts.check_name_free, name, await caller.id())
    password_hash = await caller.services.passwords.hash(body.password)
    guest = await caller.player_or_new_guest()
    code = await caller.database.write(accounts.open_account, guest, name, password_hash)
    assert caller.token
    caller.remember(caller.token)
    return NewAccount(token=caller.token, recovery_code=code)


@router.get("/account")
async def read_account(caller: Asking) -> Account:
    player = await caller.known_player()
    return Account(name=player.name, is_guest=player.is_guest)


@router.post("/account/password", status_code=204)
async def change_password(caller: Asking, body: PasswordChange) -> None:
    """Signs every other device out."""
    player = await confirmed_account(caller, body.password)
    password_hash = await caller.services.passwords.hash(body.new_password)
    await caller.database.write(accounts.change_password, player, password_hash)


@router.post("/account/recovery-code", status_code=201)
async def renew_recovery_code(caller: Asking, body: Confirmation) -> RecoveryCode:
    """The earlier code stops working."""
    player = await confirmed_account(caller, body.password)
    code = await caller.database.write(accounts.renew_recovery_code, player.id)
    return RecoveryCode(recovery_code=code)


@router.delete("/account", status_code=204)
async def delete_account(caller: Asking, body: Confirmation | None = None) -> None:
    """Deletes the player with all their games. An account gives its password."""
    player = await caller.known_player()
    if not player.is_guest:
        await confirmed_account(caller, body.password if body else "")
    await caller.database.write(accounts.delete_player, player.id)
    caller.remember("")


@router.get("/account/export", response_model=Export)
async def export_games(caller: Asking) -> Response:
    """Every game of the caller's. One whose seed is secret comes without seed and record."""
    player = await caller.known_player()
    # Refused now or never: half a file would be worse than none.
    caller.spend(Rate.REPLAYING)

    async def chunks() -> AsyncIterator[bytes]:
        yield b'{"name": %s, "games": [' % to_json(player.name)
        cursor, separator = None, b"\n"
        while True:
            games, cursor = await caller.charged_read(export_page, player.id, cursor)
            for game in games:
                yield separator + to_json(game)
                separator = b",\n"
            if cursor is None:
                break
        yield b"\n]}\n"

    return StreamingResponse(chunks(), 200, attachment("patience-games.json"), "application/json")


@router.get("/settings")
async def read_settings(caller: Asking) -> Preferences:
    player = await caller.player()
    return player.preferences if player else Preferences()


@router.patch("/settings")
async def change_settings(caller: Asking, body: Preferences) -> Preferences:
    """Changes the settings that are given, and keeps the rest."""
    player = await caller.player_or_new_guest()
    return await caller.database.write(change_preferences, player.id, body)
