"""A player's profile."""

from fastapi.responses import HTMLResponse

from app.accounts.profile import profile_of
from app.contests.races.ratings import PROVISIONAL_RACES
from app.web.api.players import Name
from app.web.caller import Asking
from app.web.pages.page import page, page_router

router = page_router()


@router.get("/players/{name:path}")
async def profile_page(caller: Asking, name: Name) -> HTMLResponse:
    profile = await caller.database.read(profile_of, name, await caller.id())
    return await page(caller, "players/profile.html", profile=profile, settled=PROVISIONAL_RACES)
