"""What all page routes share."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.web.caller import Caller
from app.web.cookies import COOKIE
from app.web.rendering import render


def page_router() -> APIRouter:
    return APIRouter(include_in_schema=False)


async def page(caller: Caller, template: str, **context: object) -> HTMLResponse:
    """Render a page for this caller. Templates also get `player` (or None) and `preferences`."""
    player = await caller.player()
    if player and caller.token and caller.token == caller.request.cookies.get(COOKIE):
        # So that a guest who keeps coming back never loses their games to the cookie's age.
        caller.remember(caller.token)
    return render(caller.request, template, context, player=player)
