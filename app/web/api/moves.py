"""Making a move."""

from contextlib import suppress

from fastapi import Request, Response
from pydantic import Field

from app.errors import Unavailable
from app.ids import checked_id
from app.play.moving import MoveRequest
from app.players.codes import token_hash
from app.races.settling import present_room
from app.rules.moves import parse_action
from app.web.answers import game_response
from app.web.api.models import Body, Game, Text, Version, api_router
from app.web.caller import Caller

router = api_router("games")


class NewMove(Body):
    move: Text = Field(examples=["draw", "7H-t3", "undo"])
    version: Version = Field(description="The version of the game that the move was made in.")


@router.post("/games/{game_id}/moves", response_model=Game)
async def make_move(request: Request, game_id: str, body: NewMove) -> Response:
    """Answered once it is committed. Sending the latest request again changes nothing."""
    caller = Caller(request)
    move = MoveRequest(
        token_hash(caller.token or ""),
        checked_id(game_id, "game"),
        parse_action(body.move),
        body.version,
    )
    game = await caller.services.moves.submit(move)
    if game.race_id and not game.playing:
        # The move is safe already; should this fail, the next look at the race settles it.
        with suppress(Unavailable):
            room = await present_room(caller.database, game.race_id)
            game.secret_until = room.finished_at or game.secret_until
    return game_response(game)
