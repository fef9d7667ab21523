"""Starting, finding and following games."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field
from sqlalchemy import Connection

from app.errors import Refusal
from app.formats.deals import read_deal
from app.levels import Level
from app.messages import _
from app.play import dealing
from app.play.access import find_game, may_read, readable_game
from app.play.game_settings import change_settings
from app.play.listing import PAGE_SIZE, GameList, list_games
from app.play.presenting import present
from app.play.state import StoredGame
from app.players.identity import SignedOut, player_with_token
from app.rules.autoplay import Autoplay
from app.rules.games import game_for
from app.rules.history import Status
from app.web.api.models import EVENT_STREAM, Body, Game, Variant, Version, api_router
from app.web.api.seeds import Seed
from app.web.caller import Asking, Caller
from app.web.limits import Rate
from app.web.responses import game_response
from app.web.streams import Heartbeat, event_stream

router = api_router("games")


class NewGame(Variant):
    seed: Seed | None = None
    winnable: bool = False
    autoplay: Autoplay | None = None
    level: Level | None = Field(default=None, description="Waits for a deal of this level.")
    level_if_ready: Level | None = Field(
        default=None, description="Never waits: with no such deal ready, the deal is random."
    )
    from_link: bool = Field(default=False, description="Leaves the lobby's level as it is.")


class Adjustment(Body):
    autoplay: Autoplay | None = None
    shared: bool | None = None


class Restart(Body):
    version: Version = 0


@router.post("/games", status_code=201, response_model=Game)
async def start_game(caller: Asking, body: NewGame) -> Response:
    """With no seed the server draws a secret one, and the game is ranked."""
    rules = body.rules
    seed = None if body.seed is None else read_deal(rules, body.seed)
    level = body.level or body.level_if_ready
    if seed and body.winnable:
        raise Refusal("seed_and_winnable", _("Choose a seed or ask for a winnable deal, not both."))
    if seed and level:
        raise Refusal("seed_and_level", _("Choose a seed or a level, not both."))
    if body.level_if_ready and (body.level or body.winnable):
        raise Refusal(
            "level_if_ready", _("level_if_ready may deal at random. Leave out level and winnable.")
        )
    player = await caller.player_for_new_game()
    winnable = await _winnable_seed(caller, body)
    game = await caller.database.write(
        dealing.deal_solo, player, rules, body.autoplay, seed, winnable, level, body.from_link
    )
    return game_response(game, created=True)


async def _winnable_seed(caller: Caller, wanted: NewGame) -> str | None:
    deals, asker = caller.services.winnable, await caller.asker()
    if wanted.level:
        search = deals.take_graded(wanted.rules, wanted.level, asker=asker)
        return (await caller.while_connected(search)).seed
    if wanted.level_if_ready:
        deal = await deals.if_ready(wanted.rules, wanted.level_if_ready, asker)
        return deal.seed if deal else None
    if wanted.winnable:
        return await caller.while_connected(deals.take(wanted.rules, asker=asker))
    return None


@router.get("/games")
async def list_own_games(
    caller: Asking,
    status: Status | None = None,
    game: str | None = None,
    cursor: str | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = PAGE_SIZE,
) -> GameList:
    """The caller's games, newest first."""
    kind = game_for(game).id if game else None
    return await caller.database.read(list_games, await caller.id(), cursor, status, kind, limit)


@router.get("/games/{game_id}", response_model=Game)
async def read_game(caller: Asking, game_id: str) -> Response:
    return game_response(await caller.database.read(readable_game, game_id, await caller.id()))


@router.patch("/games/{game_id}", response_model=Game)
async def adjust_game(caller: Asking, game_id: str, body: Adjustment) -> Response:
    game = await caller.database.write(
        change_settings, game_id, await caller.id(), body.autoplay, body.shared
    )
    return game_response(game)


@router.post("/games/{game_id}/restart", status_code=201, response_model=Game)
async def restart_game(caller: Asking, game_id: str, body: Restart | None = None) -> Response:
    """An unranked game on the same deal. The caller's own original is given up first."""
    version = body.version if body else 0
    start = await caller.replay(dealing.prepare_restart, game_id, await caller.id(), version)
    caller.spend(Rate.COPIED_MOVES, start.game.version + 1)
    player = await caller.player_for_new_game()
    game = await caller.database.write(dealing.restart, player, game_id, start)
    return game_response(game, created=True)


@router.get("/games/{game_id}/events", response_class=Response, responses=EVENT_STREAM)
async def follow_game(caller: Asking, game_id: str, heartbeat: Heartbeat = False) -> Response:
    """Server-sent events. Each `data` is the present Game."""
    database, token = caller.database, caller.token
    first = await database.read(readable_game, game_id, await caller.id())

    async def load() -> tuple[StoredGame, int | None]:
        game = await database.read(find_game, game_id)
        return game, game.contest.secret_until if game.contest and game.contest.is_secret else None

    def check_access(connection: Connection, game: StoredGame) -> None:
        # The device may have been signed out, or the game unshared, since the stream began.
        viewer = player_with_token(connection, token) if token else None
        if not may_read(connection, game, viewer.id if viewer else None):
            raise SignedOut

    async def show(game: StoredGame) -> object:
        await database.read(check_access, game)
        return present(game)

    return event_stream(caller, first.topic, load, show, heartbeat)
