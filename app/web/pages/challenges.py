"""A player's challenges, and one challenge."""

from fastapi.responses import HTMLResponse

from app.contests.challenges.listing import challenges_of
from app.contests.challenges.presenting import challenge_of
from app.web.caller import Asking
from app.web.pages.page import page, page_router
from app.web.qr import qr_code

router = page_router()


@router.get("/challenges")
async def challenge_list(caller: Asking) -> HTMLResponse:
    found = await caller.replay(challenges_of, await caller.id())
    return await page(caller, "challenges.html", found=found)


@router.get("/challenges/{challenge_id}")
async def challenge(caller: Asking, challenge_id: str) -> HTMLResponse:
    site = caller.site
    found = await caller.replay(challenge_of, challenge_id, await caller.id(), site.url)
    qr = qr_code(found.url) if found.sent_by_you else None
    return await page(caller, "challenge.html", challenge=found, qr=qr, site=site)
