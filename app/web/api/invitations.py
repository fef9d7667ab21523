"""Following the links that let somebody in: the host's invitation, and the set-up link."""

from pydantic import Field
from sqlalchemy import Connection

from app.accounts import credentials
from app.admin import administrators
from app.admin.entry import check_invitation
from app.players.names import clean_name
from app.web.api.credentials import guessing
from app.web.api.models import Body, Text, api_router
from app.web.api.sessions import Session
from app.web.caller import Anybody
from app.web.limits import Rate

router = api_router("sessions")


class LinkCode(Body):
    code: Text = Field(description="What follows the # in the link.")


class SetUp(LinkCode):
    name: Text = Field(default="", description="With `password`, for a caller who has no account.")
    password: Text = ""


class FirstAdministrator(Session):
    recovery_code: str | None = Field(description="Of the account, if this has made one.")


@router.post("/invitations/redeem")
async def accept_invitation(caller: Anybody, body: LinkCode) -> Session:
    """Makes a stranger a guest, on an invite-only site too. A player stays who they are."""
    with guessing(caller):
        await caller.database.read(check_invitation, body.code)
    await caller.player_or_fresh_start(invited=True)
    assert caller.token
    return Session(token=caller.token)


@router.post("/set-up")
async def set_up_site(caller: Anybody, body: SetUp) -> FirstAdministrator:
    """Spends the code that `serve` printed, to make the caller's account an administrator."""
    caller.spend(Rate.ACCOUNTS)
    with guessing(caller):
        await caller.database.read(administrators.check_set_up_code, body.code)
    known, account = await caller.player(), None
    if known is None or known.is_guest:
        name = clean_name(body.name)
        await caller.database.read(credentials.check_name_free, name, await caller.id())
        account = name, await caller.services.passwords.hash(body.password, await caller.asker())
    player = await caller.player_or_fresh_start(invited=True)

    def set_up(connection: Connection) -> str | None:
        if account:
            credentials.open_account(connection, player, *account)
        administrators.set_up(connection, player.id, body.code)
        # Drawn last, since becoming an administrator may end a code.
        return credentials.renew_recovery_code(connection, player.id) if account else None

    recovery_code = await caller.database.write(set_up)
    assert caller.token
    return FirstAdministrator(token=caller.token, recovery_code=recovery_code)
