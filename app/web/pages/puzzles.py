"""The page that fetches a puzzle, and the table on which it is played."""

from fastapi.responses import HTMLResponse

from app import clock
from app.coach.puzzles.presenting import as_game, present_try
from app.coach.puzzles.puzzle import PUZZLE_GAMES
from app.coach.puzzles.tries import own_try
from app.players.identity import SignedOutElsewhere
from app.web.api.puzzles import puzzle_game
from app.web.caller import Asking
from app.web.pages.layouts import board_setup
from app.web.pages.page import page, page_router
from app.web.pages.traits import traits_of

router = page_router()


@router.get("/puzzles")
async def next_puzzle_page(caller: Asking, game: str = "") -> HTMLResponse:
    if await caller.was_signed_out():
        raise SignedOutElsewhere
    return await page(caller, "puzzles/finding.html", kind=puzzle_game(game))


@router.get("/puzzles/{puzzle_id}")
async def puzzle_page(caller: Asking, puzzle_id: str, game: str = "") -> HTMLResponse:
    """`game` is the one that the next puzzle should be of."""
    attempt = await caller.database.read(own_try, puzzle_id, await caller.id())
    player, rules, shown = await caller.known_player(), attempt.stored.rules, present_try(attempt)
    setup = board_setup(rules) | {
        "game": shown,
        "traits": traits_of(rules) | {"undo": False},
        "preferences": player.preferences.model_dump(mode="json"),
        "now": clock.now(),
    }
    return await page(
        caller,
        "puzzles/table.html",
        game=as_game(attempt),
        puzzle=shown["puzzle"],
        rules=rules,
        setup=setup,
        kind=puzzle_game(game),
        kinds=PUZZLE_GAMES,
    )
