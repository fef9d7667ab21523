"""What a table may ask about its game without changing it. All of it has been in sight."""

from functools import partial

from pydantic import BaseModel, Field
from sqlalchemy import Connection, exists, select

from app.db.tables import games
from app.play.access import own_game
from app.play.log import steps_of
from app.play.queries import objection, steps_around
from app.play.state import StoredGame
from app.rules.cards import Card
from app.rules.layout import Mark
from app.rules.moves import Move


class Explanation(BaseModel):
    version: int
    reason: str | None = Field(description="Null if the move is legal, or the card has one.")


class SeenPosition(BaseModel):
    piles: dict[str, list[str]]
    marks: dict[str, Mark]
    slots: dict[str, str]
    dimmed: dict[str, int]


class Steps(BaseModel):
    """In both lists the nearest comes last, and a first `null` stands for more."""

    version: int
    past: list[SeenPosition | None] = Field(description="Where undos lead.")
    future: list[SeenPosition | None] = Field(description="Where redos lead.")


def explain(
    connection: Connection, game_id: str, player_id: int | None, about: Card | Move
) -> Explanation:
    game = own_game(connection, game_id, player_id)
    return Explanation(version=game.version, reason=objection(game, about))


def nearby_steps(connection: Connection, game_id: str, player_id: int | None) -> Steps:
    game = own_game(connection, game_id, player_id)
    return Steps.model_validate(steps_around(game, partial(steps_of, connection, game)))


def was_dealt_winnable(connection: Connection, game: StoredGame) -> bool:
    """Whether the player asked for a winnable deal, here or in the game that this one repeats."""
    if game.winnable or not game.seed_known:
        return game.winnable
    same = (games.c.player_id == game.player_id, games.c.game == game.game)
    original = exists().where(*same, games.c.seed == game.seed, games.c.winnable)
    return bool(connection.scalar(select(original)))
