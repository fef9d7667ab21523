"""The caller's account, settings and data."""

import asyncio
import zlib
from typing import NamedTuple
from weakref import WeakValueDictionary

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from pydantic_core import to_json
from sqlalchemy import Connection

from app.accounts import credentials
from app.accounts.deletion import erase_in_part
from app.accounts.export import Export, export_page, export_player
from app.accounts.guest_summary import GuestSummary, guest_summary
from app.accounts.signing_in import answer_again
from app.admin.administrators import step_down
from app.message_field import MessageText
from app.players.devices import note_attempt
from app.players.identity import Player, player_with_token
from app.players.names import clean_name
from app.players.preferences import Preferences, change_preferences
from app.web.api.credentials import confirm_any_card, confirmed_account, player_asking_again
from app.web.api.models import Body, Text, api_router
from app.web.caller import Anybody, Asking, AskingByName, Caller
from app.web.limits import Limiter, Rate
from app.web.responses import attachment

router = api_router("account")
_exporting: WeakValueDictionary[tuple[Limiter, int], asyncio.Lock] = WeakValueDictionary()


class NameAndPassword(Body):
    name: Text
    password: Text


class AccountWanted(NameAndPassword):
    attempt: Text | None = Field(
        default=None,
        description="Any random text. Sent again with the same name and password after a lost "
        "answer, it gets a new token and recovery code instead of a refusal.",
    )


class Confirmation(Body):
    password: Text = ""


class WithCard(Body):
    card: Text = Field(default="", description="For a guest who has a club's card: its code.")


class AccountOpening(AccountWanted, WithCard):
    pass


class Deletion(Confirmation, WithCard):
    pass


class PasswordChange(Body):
    password: Text
    new_password: Text


class RecoveryCode(BaseModel):
    recovery_code: str = Field(description="Shown once. It sets a new password, once.")


class NewAccount(RecoveryCode):
    token: str


class Account(BaseModel):
    name: MessageText
    is_guest: bool


async def repeated_answer(caller: Caller, body: AccountWanted) -> NewAccount | None:
    """For a request that was carried out before, though its answer never arrived."""
    if not body.attempt:
        return None
    player_id = await player_asking_again(caller, body.name, body.password, body.attempt)
    if player_id is None:
        return None
    browser = await caller.browser()
    token, code = await caller.database.write(answer_again, player_id, browser, body.attempt)
    caller.remember(token)
    return NewAccount(token=token, recovery_code=code)


@router.post("/account", status_code=201)
async def open_account(caller: AskingByName, body: AccountOpening) -> NewAccount:
    """Names the calling guest, or a new player. They keep their games."""
    caller.spend(Rate.ACCOUNTS)
    name = clean_name(body.name)
    if again := await repeated_answer(caller, body):
        return again
    await confirm_any_card(caller, body.card)
    await caller.database.read(credentials.check_name_free, name, await caller.id())
    password_hash = await caller.services.passwords.hash(body.password, await caller.asker())
    guest, token = await caller.player_or_fresh_start(), caller.token
    assert token

    def open_it(connection: Connection) -> str:
        code = credentials.open_account(connection, guest, name, password_hash)
        note_attempt(connection, token, body.attempt)
        return code

    code = await caller.database.write(open_it)
    caller.remember(token)
    return NewAccount(token=token, recovery_code=code)


@router.get("/account")
async def read_account(caller: Asking) -> Account:
    player = await caller.known_player()
    return Account(name=player.name, is_guest=player.is_guest)


@router.patch("/account")
async def rename_account(caller: AskingByName, body: NameAndPassword) -> Account:
    """The new name is also the one to sign in with. The old one is free at once."""
    name = clean_name(body.name)
    player = await confirmed_account(caller, body.password)
    await caller.database.read(credentials.check_name_free, name, player.id)
    await caller.database.write(credentials.rename, player.id, name)
    return Account(name=name, is_guest=False)


@router.get("/account/stake")
async def read_guest_summary(caller: Anybody) -> GuestSummary | None:
    """What a guest's signing in would unrank, or leave behind. Null for a mere visitor."""
    player = await caller.player()
    return await caller.database.read(guest_summary, player) if player else None


@router.post("/account/password", status_code=204)
async def change_password(caller: AskingByName, body: PasswordChange) -> None:
    """Signs every other device out."""
    player = await confirmed_account(caller, body.password)
    password_hash = await caller.services.passwords.hash(body.new_password, await caller.asker())
    await caller.database.write(credentials.change_password, player, password_hash)


@router.post("/account/recovery-code", status_code=201)
async def renew_recovery_code(caller: AskingByName, body: Confirmation) -> RecoveryCode:
    """The earlier code stops working."""
    player = await confirmed_account(caller, body.password)
    code = await caller.database.write(credentials.renew_recovery_code, player.id)
    return RecoveryCode(recovery_code=code)


@router.delete("/account", status_code=204)
async def delete_account(caller: AskingByName, body: Deletion | None = None) -> None:
    """An account gives its password. Contests keep a nameless entry; all else goes."""
    player, proof = await caller.known_player(), body or Deletion()
    if player.is_guest:
        await confirm_any_card(caller, proof.card)
    else:
        await confirmed_account(caller, proof.password)
    if player.is_admin:
        await caller.database.write(step_down, player)
    while await caller.database.write(erase_in_part, player.id):
        pass
    # A shared device has gone to another of its guests.
    if caller.cookie is None or not await caller.database.read(player_with_token, caller.cookie):
        caller.remember("")


@router.get("/account/export", response_model=Export)
async def export_data(caller: AskingByName) -> Response:
    """All that is stored about the caller, but for secrets: a secret deal has no seed or record."""
    player = await caller.known_player()
    # One at a time, since an export is paid for as it goes and is never refused half way.
    async with _exporting.setdefault((caller.limiter, player.id), asyncio.Lock()):
        await caller.paying(Rate.REPLAYING)
        return await caller.while_connected(_export(caller, player))


async def _export(caller: Caller, player: Player) -> Response:
    # Made whole before the first byte is sent: half a file would be worse than none.
    # It waits in memory, compressed, since the disk may be full.
    parts = [await caller.charged_read(_opening, player)]
    cursor = None
    while True:
        part, cursor = await caller.charged_read(_games, player.id, cursor, len(parts) > 1)
        parts += [part] if part.length else []
        if cursor is None:
            break
    parts.append(_Part.of(b"\n]}\n"))
    length = sum(part.length for part in parts)
    headers = attachment("patience-games.json") | {"Content-Length": str(length)}
    body = (zlib.decompress(part.packed) for part in parts)
    return StreamingResponse(body, 200, headers, "application/json")


class _Part(NamedTuple):
    length: int
    packed: bytes

    @classmethod
    def of(cls, text: bytes) -> "_Part":
        return cls(len(text), zlib.compress(text, level=1))


def _opening(connection: Connection, player: Player) -> _Part:
    return _Part.of(to_json(export_player(connection, player))[:-1] + b',"games":[')


def _games(
    connection: Connection, player_id: int, cursor: int | None, follows_others: bool
) -> tuple[_Part, int | None]:
    games, more = export_page(connection, player_id, cursor)
    text = b"".join(b",\n" + to_json(game) for game in games)
    return _Part.of(text if follows_others else text[1:]), more


@router.get("/settings")
async def read_settings(caller: Asking) -> Preferences:
    player = await caller.player()
    return player.preferences if player else Preferences()


@router.patch("/settings")
async def change_settings(caller: Asking, body: Preferences) -> Preferences:
    """Changes the settings that are given, and keeps the rest."""
    player = await caller.player_or_new_guest()
    return await caller.database.write(change_preferences, player.id, body)
