"""A try at a puzzle, in the shape of a Game, so that the ordinary table can play it."""

from pydantic import BaseModel, Field

from app.coach.puzzles.puzzle import AUTOPLAY, is_allowed
from app.coach.puzzles.tries import Try
from app.play.presenting import present
from app.play.state import StoredGame
from app.rules.history import Status
from app.rules.layout import Mark
from app.rules.options import format_options
from app.rules.piles import STOCK
from app.rules.position import Position
from app.rules.serialization import pack
from app.rules.view import view_of


class Answer(BaseModel):
    solution: list[str]
    record: str = Field(description="Of the game up to the puzzle's position.")
    rating: int | None = Field(description="The puzzle's; null for one from the player's game.")
    change: int | None = Field(description="Of the player's rating, if this try was rated.")
    game_id: str | None = Field(description="The player's own game that it comes from.")


class Task(BaseModel):
    stock: list[str] = Field(description="Its cards, the next to be drawn first.")
    own: bool = Field(description="Whether it comes from the player's own mistake.")
    rated: bool
    player_rating: int
    answer: Answer | None = Field(description="Null until it is answered.")


def as_game(attempt: Try) -> StoredGame:
    """One that is never stored, and has no seed to give away."""
    rules, made = attempt.stored.rules, len(attempt.moves)
    return StoredGame(
        number=0,
        id=attempt.id,
        player_id=attempt.player_id,
        game=rules.id,
        options=format_options(rules.named_options),
        seed="",
        autoplay=AUTOPLAY.value,
        created_at=0,
        started_at=0,
        status=attempt.status.value,
        version=made,
        moves=made,
        last_request="".join(attempt.moves[-1:]),
        position=pack(attempt.position),
    )


def present_try(attempt: Try) -> dict[str, object]:
    game = as_game(attempt)
    rules, position = game.rules, game.history().position
    view = view_of(rules, position, game.playing)
    allowed = {str(play.move) for play in rules.plays(position) if is_allowed(rules, play)}
    effects = {move: effect for move, effect in view["effects"].items() if move in allowed}
    face_down = {n: pile for n, pile in position.piles.items() if pile.down and n != STOCK}
    return present(game) | {
        "piles": view["piles"] | {name: list(pile.cards) for name, pile in face_down.items()},
        "dimmed": {name: pile.down.bit_length() for name, pile in face_down.items()}
        | view["dimmed"],
        "marks": {n: Mark(state="covered") for n in face_down if rules.table.overlaps}
        | view["marks"],
        "legal": list(effects),
        "effects": effects,
        # Either would be a verdict.
        "stuck": False,
        "can_finish": False,
        "can_hint": False,
        "seed": None,
        "puzzle": _task(attempt, position).model_dump(),
    }


def _task(attempt: Try, position: Position) -> Task:
    return Task(
        stock=list(position.piles[STOCK].cards[::-1]) if STOCK in position.piles else [],
        own=attempt.stored.game_id is not None,
        rated=attempt.is_rated,
        player_rating=round(attempt.rating.points),
        answer=None if attempt.status is Status.PLAYING else _answer(attempt),
    )


def _answer(attempt: Try) -> Answer:
    stored = attempt.stored
    return Answer(
        solution=list(map(str, stored.puzzle.solution)),
        record=stored.record,
        rating=None if stored.game_id else round(stored.rating.points),
        change=attempt.change,
        game_id=stored.game_id,
    )
