"""The lobby."""

from fastapi import Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from app import clock
from app.contests.daily.today import today_of
from app.db.tables import games
from app.play.game_menu import game_menu
from app.play.listing import games_to_resume
from app.play.state import StoredGame
from app.play.stored import games_where
from app.play.summary import summary_of
from app.play.usual_level import usual_levels
from app.rules.game import Game
from app.rules.games import GAMES
from app.web.api.clubs import clubs_of
from app.web.caller import Asking
from app.web.pages.page import page, page_router

router = page_router()
_LEFT_AFTER = 3 * clock.DAY
_LOOKED_AT = 60


@router.get("/")
async def lobby(caller: Asking, launch: bool = False) -> Response:
    """With `launch`, as the installed app opens it, a player goes straight on to their game."""
    # First, since a round that has just ended takes its open games with it.
    clubs, viewer = await clubs_of(caller), await caller.id()
    menu, open_games, levels, last_dealt = await caller.database.read(
        lambda connection: (
            game_menu(connection, viewer),
            games_to_resume(connection, viewer, _LOOKED_AT),
            usual_levels(connection, viewer),
            games_where(connection, games.c.player_id == viewer, limit=1),
        )
    )
    usual = menu.games[0]
    waiting = next((game for game in open_games if _is_wanted(game, usual)), None)
    if launch and (game := waiting or await caller.database.read(_unplayed_deal, viewer, usual)):
        return RedirectResponse(f"/games/{game.id}", 303)
    first = GAMES[waiting.game] if waiting else usual
    own = [game for game in open_games if game.contest is None]
    return await page(
        caller,
        "lobby.html",
        menu=menu,
        has_played=bool(last_dealt),
        first=first,
        waiting=waiting,
        waiting_summary=summary_of(waiting) if waiting else None,
        today=await caller.database.read(today_of, viewer),
        clubs=clubs,
        deals_at_once=launch and bool(menu.own),
        has_more_open=any(game is not waiting for game in open_games),
        latest={game.game: game for game in reversed(own)},
        leading=[kind for kind in menu.own + menu.popular if kind is not first],
        levels=levels,
    )


def _is_wanted(game: StoredGame, usual: type[Game]) -> bool:
    """A game that was tried once and left must not stand before the usual one for ever."""
    return game.game == usual.id or clock.now() - game.played_at < _LEFT_AFTER


def _unplayed_deal(
    connection: Connection, viewer: int | None, kind: type[Game]
) -> StoredGame | None:
    """The last deal of this kind, if it was only looked at. Each launch would leave another."""
    own = games.c.player_id == viewer, games.c.game == kind.id
    last = games_where(connection, *own, limit=1)
    return next(
        (game for game in last if game.playing and game.untouched and not game.contest), None
    )
