"""The lobby."""

from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from app.contests.daily.progress import daily_streak
from app.play.listing import games_to_resume, recent_games
from app.play.state import StoredGame
from app.play.usual_level import usual_levels
from app.rules.games import GAMES
from app.web.caller import Asking
from app.web.pages.page import page, page_router
from app.web.pages.rules import by_family

router = page_router()
_RESUMED = 4
_RECENT = 4
_LOOKED_AT = 60


@router.get("/")
async def lobby(caller: Asking) -> HTMLResponse:
    viewer = await caller.id()
    found, played = await caller.database.read(_history, viewer) if viewer else ([], [])
    featured = sorted((kind for kind in GAMES.values() if kind.featured), key=lambda k: k.featured)
    recent = [GAMES[kind] for kind in played if not GAMES[kind].featured]
    leading = featured + recent[:_RECENT]
    own = [game for game in found if not (game.day or game.race_id or game.challenge_id)]
    return await page(
        caller,
        "lobby.html",
        open_games=found[:_RESUMED],
        streak=await caller.database.read(daily_streak, viewer) if viewer else 0,
        to_race=GAMES[played[0]] if played else featured[0],
        has_more=len(found) > _RESUMED,
        latest={game.game: game for game in reversed(own)},
        leading=leading,
        levels=await caller.database.read(usual_levels, viewer),
        families=by_family(kind for kind in GAMES.values() if kind not in leading),
    )


def _history(connection: Connection, viewer: int) -> tuple[list[StoredGame], list[str]]:
    """The open games, and the kinds that have been played. The latest come first."""
    found = games_to_resume(connection, viewer, _LOOKED_AT)
    return found, recent_games(connection, viewer, len(GAMES))
