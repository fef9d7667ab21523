"""Puzzles. An id is that of one player's try."""

from fastapi import Response
from pydantic import BaseModel, Field

from app.coach.puzzles import tries
from app.coach.puzzles.answers import Explained, explain
from app.coach.puzzles.collection import Wish
from app.coach.puzzles.overview import own_puzzles
from app.coach.puzzles.presenting import Task, as_game, present_try
from app.coach.puzzles.puzzle import PUZZLE_GAMES
from app.errors import Refusal
from app.ids import checked_id
from app.messages import _, all_of
from app.play.turns import objection
from app.rules.errors import quoted
from app.rules.games import GAMES, game_for
from app.rules.moves import parse_action
from app.teaching.themes import THEMES
from app.web.api.models import Body, Game, Text, api_router
from app.web.api.moves import Explanation, NewMove, subject_of
from app.web.caller import Asking
from app.web.limits import Rate
from app.web.responses import json_response

router = api_router("puzzles")


class PuzzleChoice(Body):
    game: Text | None = Field(default=None, examples=["golf"])
    theme: Text | None = Field(
        default=None, description="If none on this theme is found soon, another is given."
    )
    source: Text | None = Field(default=None, description="The caller's game that it comes from.")


class Search(Body):
    game: Text | None = None


class OwnPuzzles(BaseModel):
    sources: list[str] = Field(description="The caller's latest games that have a puzzle waiting.")


class PuzzleGame(Game):
    """`status` is `won` once it is solved. Face-down cards are shown, and counted in `dimmed`."""

    puzzle: Task


def puzzle_game(name: str | None) -> str | None:
    if not name:
        return None
    if (rules := game_for(name)).id not in PUZZLE_GAMES:
        others = all_of(GAMES[kind].name for kind in PUZZLE_GAMES)
        raise Refusal(
            "no_puzzles",
            _("{game} has no puzzles. These have: {games}.", game=rules.name, games=others),
        )
    return rules.id


def puzzle_theme(name: str | None) -> str | None:
    if name and name not in THEMES:
        known = ", ".join(THEMES)
        raise Refusal(
            "unknown_theme",
            _("{text} is not a theme. These are: {known}.", text=quoted(name), known=known),
        )
    return name or None


@router.post("/puzzles", status_code=201, response_model=PuzzleGame)
async def start_puzzle(caller: Asking, body: PuzzleChoice | None = None) -> Response:
    """The caller's next puzzle, or the one that they have not answered yet."""
    body, supply = body or PuzzleChoice(), caller.services.puzzles
    source = body.source and checked_id(body.source, "game")
    wish = Wish(puzzle_game(body.game), puzzle_theme(body.theme), source)
    caller.spend(Rate.GAMES)
    await caller.player_or_new_guest()
    asker = await caller.asker()
    attempt = await caller.while_connected(supply.ready(asker, wish, caller.charged_read))
    if attempt is None and source:
        raise Refusal("no_puzzle", _("No puzzle from that game is waiting for you."))
    if attempt is None:
        caller.limiter.spend(Rate.SOLVER, asker)
        attempt = await caller.while_connected(supply.make(asker, wish))
    return json_response(present_try(attempt), 201)


@router.post("/puzzles/own")
async def search_own_games(caller: Asking, body: Search | None = None) -> OwnPuzzles:
    """Makes puzzles of the caller's latest reviewed losses, up to three at a time."""
    kind, player = puzzle_game(body.game if body else None), await caller.known_player()
    asker, supply = await caller.paying(Rate.SOLVER), caller.services.puzzles
    await caller.while_connected(supply.learn_from_mistakes(asker, kind, caller.charged_read))
    waiting = await caller.database.read(own_puzzles, player.id, kind)
    return OwnPuzzles(sources=[puzzle.game_id for puzzle in waiting])


@router.get("/puzzles/{puzzle_id}", response_model=PuzzleGame)
async def read_puzzle(caller: Asking, puzzle_id: str) -> Response:
    attempt = await caller.database.read(tries.own_try, puzzle_id, await caller.id())
    return json_response(present_try(attempt))


@router.post("/puzzles/{puzzle_id}/moves", response_model=PuzzleGame)
async def move_in_puzzle(caller: Asking, puzzle_id: str, body: NewMove) -> Response:
    """As in a game, but with no undo. `resign` gives it up."""
    action, player = parse_action(body.move), await caller.known_player()
    attempt, is_current = await caller.database.write(
        tries.make_move, puzzle_id, player.id, action, body.version
    )
    if is_current:
        return json_response(present_try(attempt))
    error = {"code": "stale_version", "message": _("The puzzle has moved on since then.")}
    return json_response({"error": error, "game": present_try(attempt)}, 409)


@router.get("/puzzles/{puzzle_id}/answer")
async def read_answer(caller: Asking, puzzle_id: str) -> Explained:
    """Its theme and its lines, position by position. 409 until the puzzle is answered."""
    return await caller.replay(explain, puzzle_id, await caller.id())


@router.get("/puzzles/{puzzle_id}/explanation")
async def explain_refusal_in_puzzle(
    caller: Asking, puzzle_id: str, card: Text | None = None, move: Text | None = None
) -> Explanation:
    """Why a `card` has no move, or why a `move` is not legal; never whether it is good."""
    about = subject_of(card, move)
    attempt = await caller.database.read(tries.own_try, puzzle_id, await caller.id())
    return Explanation(version=len(attempt.moves), reason=objection(as_game(attempt), about))


@router.post("/puzzles/{puzzle_id}/restart", status_code=201, response_model=PuzzleGame)
async def try_puzzle_again(caller: Asking, puzzle_id: str) -> Response:
    """Another try at a puzzle that is answered. It is not rated."""
    caller.spend(Rate.GAMES)
    player = await caller.known_player()
    attempt = await caller.database.write(tries.try_again, puzzle_id, player.id)
    return json_response(present_try(attempt), 201)
