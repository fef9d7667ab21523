"""The rules of each game."""

from fastapi.responses import HTMLResponse

from app.play.listing import page_of_games
from app.rules.history import Status
from app.web.caller import Asking
from app.web.pages.page import game_in_path, page, page_router

router = page_router()


@router.get("/rules")
async def rules_index(caller: Asking) -> HTMLResponse:
    return await page(caller, "rules/index.html")


@router.get("/rules/{game}")
async def rules_of_game(caller: Asking, game: str) -> HTMLResponse:
    rules, viewer = game_in_path(game), await caller.id()
    found, _ = await caller.database.read(page_of_games, viewer, None, Status.PLAYING, rules.id, 1)
    return await page(caller, "rules/game.html", game=rules, open_games=found)
