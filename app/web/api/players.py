"""Players' profiles."""

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel

from app.accounts.profile import Profile, profile_of
from app.accounts.visibility import declare_program, hide_profile, profile_choices
from app.web.api.account import Confirmation
from app.web.api.credentials import confirmed_account
from app.web.api.models import Body, api_router
from app.web.caller import Asking, AskingByName

router = api_router("players")
Name = Annotated[str, Path(max_length=1000)]


class ProfileChange(Body):
    hidden: bool


class ProfileChoices(BaseModel):
    hidden: bool
    program: bool


@router.get("/players/{name:path}")
async def read_profile(caller: Asking, name: Name) -> Profile:
    """404 if its player hides it."""
    return await caller.database.read(profile_of, name, await caller.id())


@router.patch("/account/profile")
async def change_profile(caller: AskingByName, body: ProfileChange) -> ProfileChoices:
    """A hidden player's name stays on the boards, and leads nowhere."""
    player = await caller.known_player()
    await caller.database.write(hide_profile, player.id, body.hidden)
    return ProfileChoices(**await caller.database.read(profile_choices, player.id))


@router.post("/account/program")
async def become_a_program(caller: AskingByName, body: Confirmation) -> ProfileChoices:
    """For good: the account is labelled as a program, and leaves every board."""
    player = await confirmed_account(caller, body.password)
    await caller.database.write(declare_program, player.id)
    return ProfileChoices(**await caller.database.read(profile_choices, player.id))
