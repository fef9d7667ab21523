"""A player's past and open games."""

from typing import Literal

from fastapi.responses import HTMLResponse

from app.play.listing import history_page
from app.rules.games import game_for
from app.rules.history import Status
from app.web.caller import Asking
from app.web.pages.page import page, page_router

router = page_router()


@router.get("/history")
async def history(
    caller: Asking,
    game: str = "",
    status: Literal["", "playing", "won", "lost"] = "",
    cursor: str | None = None,
    newer: bool = False,
) -> HTMLResponse:
    kind, result = game_for(game).id if game else None, Status(status) if status else None
    found = await caller.database.read(history_page, await caller.id(), result, kind, cursor, newer)
    filters = {"game": kind, "status": status}
    return await page(caller, "history.html", found=found, filters=filters, cursor=cursor)
