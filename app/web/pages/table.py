"""The table, and the page that deals a game for it."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import RedirectResponse

from app import clock
from app.levels import Level
from app.play.access import readable_game
from app.play.dealing import was_dealt_winnable
from app.play.presenting import present
from app.play.state import StoredGame
from app.players.preferences import Preferences
from app.rules.games import game_for
from app.rules.options import parse_options
from app.rules.seeds import parse_seed
from app.web.caller import Asking
from app.web.pages.layouts import board_setup
from app.web.pages.page import page, page_router
from app.web.pages.traits import traits_of

router = page_router()


@router.get("/play/{game}")
async def dealing_page(
    caller: Asking,
    game: str,
    option: Annotated[list[str] | None, Query()] = None,
    seed: str = "",
    winnable: bool = False,
    level: Level | None = None,
) -> Response:
    rules = game_for(game, parse_options(option or [], separator=":"))
    deal = {
        "game": rules.id,
        "options": rules.options,
        "seed": parse_seed(seed, rules.table.pack) if seed.strip() else None,
        "winnable": winnable,
        "level": level,
        "from_link": True,
    }
    return await page(caller, "table/dealing.html", rules=rules, deal=deal)


@router.get("/games/{game_id}")
async def table_page(caller: Asking, game_id: str) -> Response:
    player = await caller.player()
    game = await caller.database.read(readable_game, game_id, await caller.id())
    if player is None or game.player_id != player.id:
        return RedirectResponse(f"/games/{game.id}/replay", 303)
    if game.playing and game.allows_hints:
        caller.services.hint_warmer.expect(game.rules)
    winnable = await caller.database.read(was_dealt_winnable, game)
    context = table_context(game, player.preferences, clock.now(), winnable)
    return await page(caller, "table/table.html", **context)


def table_context(
    game: StoredGame, preferences: Preferences, now: int, winnable: bool = False
) -> dict[str, object]:
    setup = board_setup(game.rules) | {
        "game": present(game),
        "traits": traits_of(game.rules),
        "preferences": preferences.model_dump(mode="json"),
        "now": now,
    }
    return {"game": game, "rules": game.rules, "setup": setup, "winnable": winnable}
