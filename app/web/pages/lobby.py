"""The lobby, and what crawlers may see."""

from fastapi.responses import HTMLResponse, PlainTextResponse

from app.play.listing import games_to_resume
from app.web.caller import Asking
from app.web.pages.page import page, page_router

router = page_router()
_RESUMED = 4
# Private to a player, or endless.
_NOT_FOR_CRAWLERS = ("/api/", "/play/", "/games/", "/races/", "/challenges/", "/pair", "/*?")


@router.get("/")
async def lobby(caller: Asking) -> HTMLResponse:
    viewer = await caller.id()
    found = await caller.database.read(games_to_resume, viewer, _RESUMED + 1) if viewer else []
    return await page(
        caller, "lobby.html", open_games=found[:_RESUMED], has_more=len(found) > _RESUMED
    )


@router.get("/robots.txt")
async def robots() -> PlainTextResponse:
    rules = "".join(f"Disallow: {path}\n" for path in _NOT_FOR_CRAWLERS)
    return PlainTextResponse(f"User-agent: *\n{rules}")
