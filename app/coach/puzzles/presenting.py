"""A try at a puzzle or a lesson, in the shape of a Game, so that the ordinary table can play it."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from app.coach.puzzles.demonstrations import Scene, open_scene
from app.coach.puzzles.puzzle import AUTOPLAY, allowed_plays
from app.coach.puzzles.tries import Try
from app.play.presenting import present
from app.play.state import StoredGame
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.history import Status
from app.rules.options import format_options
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
    face_down: list[str] = Field(description="The cards of `piles` that are face down in the game.")
    own: bool = Field(description="Whether it comes from the player's own mistake.")
    again: bool = Field(description="Whether the player has had this puzzle before.")
    rated: bool
    player_rating: int
    answer: Answer | None = Field(description="Null until it is answered.")


def unstored_game(
    game_id: str,
    rules: Game,
    autoplay: Autoplay,
    position: Position,
    moves: Sequence[str],
    status: Status,
) -> StoredGame:
    """One that is nobody's, and has no seed to give away."""
    return StoredGame(
        number=0,
        id=game_id,
        player_id=0,
        game=rules.id,
        options=format_options(rules.named_options),
        seed="",
        autoplay=autoplay.value,
        created_at=0,
        started_at=0,
        status=status.value,
        version=len(moves),
        moves=len(moves),
        last_request="".join(moves[-1:]),
        position=pack(position),
    )


def present_unstored(game: StoredGame, scene: Scene) -> dict[str, object]:
    rules, position = game.rules, game.history().position
    allowed = {str(play.move) for play in allowed_plays(rules, position)}
    effects = view_of(rules, position, game.playing)["effects"]
    effects = {move: effect for move, effect in effects.items() if move in allowed}
    return present(game) | {
        **scene.model_dump(include={"piles", "dimmed", "marks"}),
        "legal": list(effects),
        "effects": effects,
        # Either would be a verdict.
        "stuck": False,
        "can_finish": False,
        "can_hint": False,
        "seed": None,
    }


def as_game(attempt: Try) -> StoredGame:
    rules, position = attempt.stored.rules, attempt.position
    return unstored_game(attempt.id, rules, AUTOPLAY, position, attempt.moves, attempt.status)


def present_try(attempt: Try) -> dict[str, object]:
    game = as_game(attempt)
    scene = open_scene(game.rules, game.history().position)
    task = Task(
        stock=scene.stock,
        face_down=scene.face_down,
        own=attempt.stored.game_id is not None,
        again=attempt.again,
        rated=attempt.is_rated,
        player_rating=round(attempt.rating.points),
        answer=None if attempt.status is Status.PLAYING else _answer(attempt),
    )
    return present_unstored(game, scene) | {"puzzle": task.model_dump()}


def _answer(attempt: Try) -> Answer:
    stored = attempt.stored
    return Answer(
        solution=list(map(str, stored.puzzle.solution)),
        record=stored.record,
        rating=None if stored.game_id else round(stored.rating.points),
        change=attempt.change,
        game_id=stored.game_id,
    )
