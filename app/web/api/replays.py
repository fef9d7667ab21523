"""A game's past: replays and records."""

from collections.abc import Awaitable, Callable, Hashable
from functools import lru_cache
from typing import Annotated

from async_lru import alru_cache
from fastapi import Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field
from pydantic_core import to_json
from sqlalchemy import Connection

from app.play.access import readable_game
from app.play.dealing import TooManyGames
from app.play.importing import prepare_import, read_import, store_import
from app.play.presenting import present
from app.play.replay import Frame, filmed, game_at, record_of
from app.play.state import StoredGame
from app.services import Services
from app.web.api.models import Game, api_router
from app.web.caller import Asking, Caller
from app.web.limits import Rate
from app.web.responses import attachment, game_response, json_response
from app.web.translating import translated

router = api_router("replays")
# As many as a contest shows side by side. The longest takes a few megabytes.
_FILMS_KEPT = 8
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


class Imported(Game):
    imported: int = Field(description="How many games were stored.")
    skipped: int = Field(description="How many were there already.")


@router.get("/games/{game_id}/replay", response_model=Game)
async def read_past_version(
    caller: Asking, game_id: str, version: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """The game as it stood at a version."""
    return game_response(await caller.replay(game_at, game_id, await caller.id(), version))


@router.get("/games/{game_id}/frames", response_model=Frames)
async def read_frames(caller: Asking, game_id: str) -> Response:
    """The whole replay: a frame for each version."""
    await caller.paying(Rate.REPLAYING)
    game = await caller.database.read(readable_game, game_id, await caller.id())
    body = await caller.while_connected(_films_of(caller.services)(game, caller))
    return Response(body, media_type="application/json")


@lru_cache(maxsize=1)
def _films_of(services: Services) -> Callable[[StoredGame, Caller], Awaitable[bytes]]:
    """Each is worked out once for all who wait, and the first of them pays."""

    def key(game: StoredGame, caller: Caller) -> Hashable:
        # The last move of a version can be amended.
        return game.id, game.version, game.position, caller.language

    @alru_cache(_FILMS_KEPT, key=key)
    async def film(game: StoredGame, caller: Caller) -> bytes:
        def written(connection: Connection) -> bytes:
            return to_json(Frames(frames=translated(filmed(connection, game), caller.language)))

        return await caller.charged_read(written)

    return film


@router.get(
    "/games/{game_id}/record",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}},
)
async def download_record(caller: Asking, game_id: str) -> Response:
    """409 while the seed is secret."""
    game, text = await caller.replay(record_of, game_id, await caller.id())
    return PlainTextResponse(text, headers=attachment(f"{game.game}-{game.id}.txt"))


@router.post("/records", status_code=201, response_model=Imported, openapi_extra=_RECORD_BODY)
async def upload_record(caller: Asking, request: Request, game: str | None = None) -> Response:
    """An unranked game at the record's last position. A bad record stores nothing.

    A board that could be of several games is refused with `which_game`, and the `games` to choose
    from. `game` answers that.

    Of an export, every game with a record is imported with its dates and times, unless it is there
    already. The answer is the newest. At the limit on open games the finished ones are still
    stored, and the answer is the refusal.
    """
    found = await caller.replay(read_import, await request.body(), await caller.id(), game)
    new = [incoming for incoming in found if not incoming.existing]
    caller.spend(Rate.COPIED_MOVES, sum(incoming.size for incoming in new))
    caller.spend(Rate.GAMES, len(new))
    player = await caller.player_or_new_guest()
    imported, refusal = 0, None
    # A transaction for each, so that other players' moves get in between.
    for incoming in new:
        rows = await caller.charged_read(prepare_import, incoming)
        try:
            incoming.existing, is_new = await caller.database.write(
                store_import, player, incoming, rows, caller.limiter.enabled
            )
            imported += is_new
        except TooManyGames as error:
            refusal = error
    if refusal:
        raise refusal
    assert found[-1].existing
    counts = {"imported": imported, "skipped": len(found) - imported}
    return json_response(present(found[-1].existing) | counts, 201)
