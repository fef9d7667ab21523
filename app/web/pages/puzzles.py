"""The page of puzzles, the one that fetches the next, and the table on which it is played."""

from fastapi.responses import HTMLResponse

from app import clock
from app.coach.puzzles.overview import overview_of
from app.coach.puzzles.presenting import as_game, present_try
from app.coach.puzzles.puzzle import PUZZLE_GAMES
from app.coach.puzzles.tries import own_try
from app.players.identity import Player, SignedOutElsewhere
from app.players.preferences import Preferences
from app.rules.game import Game
from app.teaching.themes import THEMES
from app.web.api.puzzles import puzzle_game, puzzle_theme
from app.web.caller import Asking
from app.web.pages.layouts import board_setup
from app.web.pages.page import page, page_router
from app.web.pages.traits import traits_of

router = page_router()


def task_setup(rules: Game, shown: dict[str, object], player: Player | None) -> dict[str, object]:
    """For the table of a puzzle or a lesson. Neither takes the place of a first game."""
    preferences = player.preferences if player else Preferences()
    return board_setup(rules) | {
        "game": shown,
        "traits": traits_of(rules) | {"undo": False},
        "preferences": preferences.model_dump(mode="json") | {"introduced": [rules.id]},
        "now": clock.now(),
    }


@router.get("/puzzles")
async def puzzles_page(caller: Asking, game: str = "") -> HTMLResponse:
    kind = puzzle_game(game)
    overview = await caller.database.read(overview_of, await caller.id(), kind)
    return await page(
        caller, "puzzles/index.html", kind=kind, kinds=PUZZLE_GAMES, overview=overview
    )


@router.get("/puzzles/next")
async def next_puzzle_page(caller: Asking, game: str = "", theme: str = "") -> HTMLResponse:
    if await caller.was_signed_out():
        raise SignedOutElsewhere
    wish = {"game": puzzle_game(game), "theme": puzzle_theme(theme)}
    return await page(caller, "puzzles/finding.html", wish=wish)


@router.get("/puzzles/{puzzle_id}")
async def puzzle_page(
    caller: Asking, puzzle_id: str, game: str = "", theme: str = ""
) -> HTMLResponse:
    """`game` and `theme` are what this puzzle was asked to be, and the next should be."""
    attempt = await caller.database.read(own_try, puzzle_id, await caller.id())
    player, rules, shown = await caller.known_player(), attempt.stored.rules, present_try(attempt)
    return await page(
        caller,
        "puzzles/table.html",
        game=as_game(attempt),
        puzzle=shown["puzzle"],
        rules=rules,
        setup=task_setup(rules, shown, player),
        wish={"game": puzzle_game(game), "theme": puzzle_theme(theme)},
        wanted_theme=THEMES.get(theme),
        has_wanted_theme=attempt.stored.puzzle.theme == theme,
    )
