"""What administrators do. Each change takes their password, and is logged."""

import asyncio
import logging
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import fastapi
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from app import clock
from app.accounts.deletion import erase_in_part
from app.admin import entry, moderation
from app.admin.administrators import make_admin
from app.admin.changing import change_site
from app.admin.directory import ListedPlayer, find_players, listed_player
from app.admin.log import Action, note
from app.db.snapshot import write_snapshot
from app.errors import CannotRun, Conflict, Unavailable
from app.messages import _
from app.web.api.account import Confirmation, RecoveryCode
from app.web.api.credentials import confirmed_account
from app.web.api.models import Body, Text, api_router
from app.web.caller import Administering
from app.web.qr import QrCode, qr_code

router = api_router("administration", prefix="/api/admin")
PlayerId = Annotated[int, fastapi.Path(ge=1, lt=2**63)]

logger = logging.getLogger(__name__)


class PlayersFound(BaseModel):
    players: list[ListedPlayer]


class PlayerRenaming(Confirmation):
    name: Text


class SiteChange(Body):
    password: Text
    name: Text | None = None
    timezone: Text | None = Field(default=None, examples=["Europe/Paris"])
    notice: Text | None = None
    contact: Text | None = None
    invite_only: bool | None = None


class SiteInvitation(BaseModel):
    url: str
    qr: QrCode | None = Field(description="Null when only the server's machine can open `url`.")
    expires_at: datetime


@router.get("/players")
async def find_players_by_name(caller: Administering, name: Text = "") -> PlayersFound:
    """Up to 20 whose name holds this text. These routes are 404 for all but administrators."""
    return PlayersFound(players=await caller.database.read(find_players, name))


@router.patch("/players/{player_id}")
async def rename_player(
    caller: Administering, player_id: PlayerId, body: PlayerRenaming
) -> ListedPlayer:
    admin = await confirmed_account(caller, body.password)
    await caller.database.write(moderation.rename_player, admin, player_id, body.name)
    return await caller.database.read(listed_player, player_id)


@router.delete("/players/{player_id}", status_code=204)
async def remove_player(caller: Administering, player_id: PlayerId, body: Confirmation) -> None:
    """As when they delete their own account."""
    admin = await confirmed_account(caller, body.password)
    await caller.database.write(moderation.begin_removal, admin, player_id)
    while await caller.database.write(erase_in_part, player_id):
        pass


@router.post("/players/{player_id}/recovery-code", status_code=201)
async def give_recovery_code(
    caller: Administering, player_id: PlayerId, body: Confirmation
) -> RecoveryCode:
    """Their earlier code stops working. Refused for an administrator."""
    admin = await confirmed_account(caller, body.password)
    code = await caller.database.write(moderation.give_recovery_code, admin, player_id)
    return RecoveryCode(recovery_code=code)


@router.post("/players/{player_id}/admin", status_code=204)
async def make_administrator(
    caller: Administering, player_id: PlayerId, body: Confirmation
) -> None:
    admin = await confirmed_account(caller, body.password)
    await caller.database.write(make_admin, admin, player_id)


@router.patch("/site", status_code=204)
async def change_site_settings(caller: Administering, body: SiteChange) -> None:
    """Changes the settings that are given, and keeps the rest."""
    admin, flags = await confirmed_account(caller, body.password), caller.services.settings
    for flag, is_given, wanted in (
        ("--site-name", flags.site_name, body.name),
        ("--timezone", flags.timezone, body.timezone),
        ("--invite-only", flags.invite_only, body.invite_only),
    ):
        if is_given and wanted not in (None, is_given):
            raise Conflict(
                "set_by_flag",
                _("The server was started with {flag}. First start it without.", flag=flag),
            )
    await caller.database.write(change_site, admin, **body.model_dump(exclude={"password"}))
    await caller.services.read_site_settings()


@router.post("/invitations", status_code=201)
async def invite(caller: Administering, body: Confirmation) -> SiteInvitation:
    """A link that makes a player of all who open it within a week."""
    admin, site = await confirmed_account(caller, body.password), caller.site
    # After the #, the code reaches no proxy's log.
    url = f"{site.url}/invitation#{await caller.database.write(entry.invite, admin)}"
    return SiteInvitation(
        url=url,
        qr=qr_code(url) if site.reachable else None,
        expires_at=clock.moment(clock.now() + entry.INVITATION_LIFETIME),
    )


@router.delete("/invitations", status_code=204)
async def withdraw_invitations(caller: Administering, body: Confirmation) -> None:
    """All of them. Those who have come in stay."""
    admin = await confirmed_account(caller, body.password)
    await caller.database.write(entry.withdraw_invitations, admin)


@router.post("/backup", response_class=FileResponse)
async def download_backup(caller: Administering, body: Confirmation) -> FileResponse:
    """A SQLite file, also from PostgreSQL. It holds secret seeds and password hashes."""
    admin = await confirmed_account(caller, body.password)
    # Should the answer never be sent, the folder goes when this object does.
    folder = TemporaryDirectory(prefix="patience-backup-")
    file = Path(folder.name, f"patience-{clock.today()}.db")
    try:
        await asyncio.to_thread(write_snapshot, caller.database, file)
    except CannotRun as error:
        folder.cleanup()
        logger.warning("%s", error)
        raise Unavailable("backup_failed", str(error)) from None
    await caller.database.write(note, admin, Action.BACKUP)
    return FileResponse(
        file,
        media_type="application/vnd.sqlite3",
        filename=file.name,
        background=BackgroundTask(folder.cleanup),
    )
