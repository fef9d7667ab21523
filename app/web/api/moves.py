"""Making a move, and asking about one."""

from functools import partial
from typing import cast

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.contests.races.settling import settle_after
from app.errors import Refusal
from app.ids import checked_id
from app.message_field import MessageText
from app.messages import _
from app.play.access import own_game
from app.play.log import steps_of
from app.play.moving import MoveRequest
from app.play.nearby_steps import steps_around
from app.play.state import StoredGame
from app.play.turns import objection
from app.players.codes import token_hash
from app.rules.cards import Card, find_card, plain_upper
from app.rules.errors import quoted
from app.rules.layout import Mark
from app.rules.moves import Move, parse_action, parse_move
from app.web.api.models import Body, Game, Text, Version, api_router
from app.web.caller import Asking, Caller
from app.web.responses import game_response

router = api_router("games")


class NewMove(Body):
    move: Text = Field(examples=["draw", "7H-t3", "undo"])
    version: Version = Field(description="The version of the game that the move was made in.")


class GameMove(NewMove):
    hold: bool = Field(
        default=False,
        description="Hold autoplay back until the next move. "
        "With the latest move, sent again, it takes back what autoplay did after that.",
    )
    replaces: Text | None = Field(
        default=None,
        description="The latest move, if this one sends the same card elsewhere instead. "
        "`version` is then the one that both were made in.",
    )


class Explanation(BaseModel):
    version: int
    reason: MessageText | None = Field(
        description="Null if the move is legal, or the card has one."
    )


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


@router.post("/games/{game_id}/moves", response_model=Game)
async def make_move(request: Request, game_id: str, body: GameMove) -> Response:
    """Answered once it is committed. The latest request may be sent again: it is made once."""
    return game_response(await play_move(await Caller.of(request), game_id, body))


MOVE_ROUTE = cast(APIRoute, router.routes[-1])


async def play_move(caller: Caller, game_id: str, body: GameMove) -> StoredGame:
    move = MoveRequest(
        token_hash(caller.token or ""),
        checked_id(game_id, "game"),
        parse_action(body.move),
        body.version,
        body.hold,
        body.replaces and str(parse_move(body.replaces)),
    )
    game = await caller.services.moves.submit(move)
    if game.contest and not game.playing:
        await settle_after(caller.database, game)
    return game


@router.get("/games/{game_id}/explanation")
async def explain_refusal(
    caller: Asking, game_id: str, card: Text | None = None, move: Text | None = None
) -> Explanation:
    """Why a `card` has no move, or why a `move` is not legal. It changes and counts nothing."""
    about = subject_of(card, move)
    game = await caller.database.read(own_game, game_id, await caller.id())
    return Explanation(version=game.version, reason=objection(game, about))


def subject_of(card: str | None, move: str | None) -> Card | Move:
    if move is not None and card is None:
        return parse_move(move)
    if card is None or move is not None:
        raise Refusal("bad_request", _("Give either a card or a move."))
    if (found := find_card(plain_upper(card))) is None:
        raise Refusal(
            "bad_request", _("{text} is not a card. Cards look like 7H.", text=quoted(card))
        )
    return found


@router.get("/games/{game_id}/steps")
async def read_steps(caller: Asking, game_id: str) -> Steps:
    """The nearest positions that undo and redo lead to, as the player saw them."""
    return await caller.database.read(_steps, game_id, await caller.id())


def _steps(connection: Connection, game_id: str, player_id: int | None) -> Steps:
    game = own_game(connection, game_id, player_id)
    return Steps.model_validate(steps_around(game, partial(steps_of, connection, game)))
