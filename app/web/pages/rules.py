"""The rules of each game."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from app.coach.lessons.catalogue import LESSONS
from app.db.tables import games
from app.play.state import StoredGame
from app.play.stored import games_where
from app.play.usual_level import usual_levels
from app.players.preferences import Preferences
from app.rules.history import Status
from app.web.caller import Asking
from app.web.language import page_language
from app.web.pages.page import game_in_path, page, page_router
from app.web.pages.pictures import diagram

router = page_router()


@router.get("/rules")
async def rules_index(caller: Asking) -> HTMLResponse:
    return await page(caller, "rules/index.html")


@router.get("/rules/{game}")
async def rules_of_game(
    caller: Asking, game: str, came_from: Annotated[str, Query(alias="from")] = ""
) -> HTMLResponse:
    rules, viewer = game_in_path(game), await caller.id()
    own = await caller.database.read(_own_game, viewer, rules.id, came_from) if viewer else None
    player = await caller.player()
    spoken = page_language(caller.request, player)
    played = own.rules if own else rules
    level = (await caller.database.read(usual_levels, viewer))[rules.id]
    return await page(
        caller,
        "rules/game.html",
        canonical=f"/rules/{rules.id}",
        game=rules,
        rules=played,
        own_game=own,
        level=level,
        has_lessons=any(lesson.game.id == rules.id for lesson in LESSONS.values()),
        diagram=diagram(rules.id, player.preferences if player else Preferences(), spoken),
    )


def _own_game(connection: Connection, viewer: int, kind: str, came_from: str) -> StoredGame | None:
    """The game that the player came from; failing that, their newest open one of this kind."""
    mine = games.c.player_id == viewer, games.c.game == kind
    is_an_id = came_from.isascii() and came_from.isalnum()
    if is_an_id and (found := games_where(connection, *mine, games.c.id == came_from, limit=1)):
        return found[0]
    found = games_where(connection, *mine, games.c.status == Status.PLAYING.value, limit=1)
    return next((game for game in found if not game.is_counting_down), None)
