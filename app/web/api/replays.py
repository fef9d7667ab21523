"""A game's past: replays and records."""

from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from app.play.dealing import import_record
from app.play.replay import Frame, frames_of, game_at, record_of
from app.rules.record import read_record
from app.web.answers import attachment, game_response
from app.web.api.models import Game, api_router
from app.web.caller import Asking
from app.web.limits import Rate

router = api_router("replays")
_RECORD_BODY = {
    "requestBody": {
        "required": True,
        "content": {
            "text/plain": {"schema": {"type": "string"}, "example": "Game: golf\nSeed: 52\n\ndraw"}
        },
    }
}


class Frames(BaseModel):
    frames: list[Frame]


@router.get("/games/{game_id}/replay", response_model=Game)
async def read_past_version(
    caller: Asking, game_id: str, version: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """The game as it stood at a version."""
    return game_response(await caller.replay(game_at, game_id, await caller.id(), version))


@router.get("/games/{game_id}/frames")
async def read_frames(caller: Asking, game_id: str) -> Frames:
    """The whole replay: a frame for each version."""
    return Frames(frames=await caller.replay(frames_of, game_id, await caller.id()))


@router.get(
    "/games/{game_id}/record",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}},
)
async def download_record(caller: Asking, game_id: str) -> Response:
    """409 while the seed is secret."""
    game, text = await caller.replay(record_of, game_id, await caller.id())
    return PlainTextResponse(text, headers=attachment(f"{game.game}-{game.id}.txt"))


@router.post("/records", status_code=201, response_model=Game, openapi_extra=_RECORD_BODY)
async def upload_record(caller: Asking, request: Request) -> Response:
    """An unranked game at the record's last position. A bad record stores nothing."""
    data = await request.body()
    record = await caller.replay(lambda _: read_record(data))
    caller.spend(Rate.COPIED_MOVES, len(record.log))
    player = await caller.player_for_new_game()
    return game_response(await caller.database.write(import_record, player, record), created=True)
