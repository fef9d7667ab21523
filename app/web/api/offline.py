"""What a browser that plays offline asks, whenever it has a network."""

from typing import Annotated, cast

from fastapi import Response
from pydantic import BaseModel, Field, StringConstraints

from app import clock
from app.levels import Level
from app.message_field import MessageText
from app.offline.deals import deals_for
from app.offline.downloads import latest_move, versions_of, whole_game
from app.offline.games import OfflineGame
from app.offline.owners import enrol, keys_of
from app.offline.uploads import Plan, by_our_clock, plan_upload, store_upload
from app.play.access import own_game
from app.play.dealing import check_open_games
from app.play.presenting import present
from app.play.state import StoredGame
from app.play.usual_level import usual_levels
from app.players.preferences import Preferences
from app.rules.autoplay import Autoplay
from app.rules.history import MAX_VERSION
from app.web.api.models import Body, Game, Text, Version, api_router
from app.web.api.moves import GameMove, Steps, play_move
from app.web.caller import Anybody, Asking, Caller
from app.web.language import preferred_language
from app.web.limits import Rate
from app.web.offline.files import engine_url
from app.web.responses import json_response

router = api_router("offline")
# The deal, every turn, and giving up.
_LONGEST_LOG = MAX_VERSION + 2

Word = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,64}$")]
Moment = Annotated[int, Field(ge=0, lt=2**48, strict=True)]


class CheckIn(Body):
    join: bool = Field(default=False, description="Makes a guest, if nobody is signed in.")
    games: list[Word] = Field(default=[], max_length=100, description="To learn the versions of.")


class OfflinePlayer(BaseModel):
    name: MessageText
    keys: list[str] = Field(description="Any of them marks a game as this player's.")
    preferences: Preferences
    levels: dict[str, Level | None] = Field(description="What each game's next deal starts from.")


class Standing(BaseModel):
    engine: str | None = Field(description="The worker's address. Null if the host has no Pyodide.")
    player: OfflinePlayer | None
    versions: dict[str, int]


class Copy(BaseModel):
    game: Text
    options: Text = Field(default="", examples=["draw=3"])
    seed: Text
    rules_version: Version
    autoplay: Autoplay = Autoplay.SAFE
    asked_level: Level | None = None
    from_link: bool = False
    level: Level | None = Field(default=None, description="Ignored in an upload.")
    log: list[str] = Field(
        min_length=1,
        max_length=_LONGEST_LOG,
        fail_fast=True,
        description="For each version, the deal's first: the move and its automatic moves.",
        examples=[["", "draw", "AD-f 2D-f*"]],
    )
    times: list[Moment] = Field(
        min_length=1,
        max_length=_LONGEST_LOG,
        fail_fast=True,
        description="Of each entry, in ms since 1970.",
    )
    hints: list[Version] = Field(
        default=[],
        max_length=MAX_VERSION,
        fail_fast=True,
        description="The version that each was given at.",
    )


class Upload(Body, Copy):
    owner: Word = Field(description="One of the caller's keys.")
    nonce: Word = Field(min_length=32, description="Random, and the same in each upload of a game.")
    sent_at: Moment = Field(description="By the clock that `times` are from.")
    continues: Word | None = Field(default=None, description="The stored game that it copies.")
    replaced: list[tuple[Version, Text]] = Field(
        default=[],
        max_length=MAX_VERSION,
        fail_fast=True,
        description="Moves that were replaced, by version.",
    )


class Uploaded(BaseModel):
    game: Game
    ahead: Copy | None = Field(description="The whole game, if it has gone on here.")
    steps: Steps | None = Field(default=None, description="The nearest, if it has gone on here.")


class Moved(BaseModel):
    game: Game
    entries: list[str] = Field(description="The last two of its log.")
    steps: Steps


class HeldDeals(Body):
    held: list[Word] = Field(default=[], max_length=100, description="Seeds not yet played.")


class WinnableDeal(BaseModel):
    game: str
    options: str
    seed: str
    level: Level


class WinnableDeals(BaseModel):
    deals: list[WinnableDeal]
    complete: bool = Field(description="If not, there may be more in a minute.")


@router.post("/offline")
async def check_in(caller: Anybody, body: CheckIn) -> Standing:
    """Who the caller is. From now on they have a key, and as a guest are never cleared away."""
    player = await (caller.player_or_new_guest() if body.join else caller.player())
    engine = await engine_url(preferred_language(caller.request, await caller.player()))
    database = caller.database
    if player is None:
        return Standing(engine=engine, player=None, versions={})
    keys = await database.read(keys_of, player.id) or await database.write(enrol, player.id)
    levels = await database.read(usual_levels, player.id)
    known = OfflinePlayer(
        name=player.name, keys=keys, preferences=player.preferences, levels=levels
    )
    versions = await database.read(versions_of, player.id, body.games)
    return Standing(engine=engine, player=known, versions=versions)


@router.post("/offline/games", response_model=Uploaded)
async def upload_game(caller: Asking, body: Upload) -> Response:
    """Stores a game, unranked, or what is new of it. Sending it again changes nothing.

    If it has gone another way here, both are kept, and the answer is the caller's branch.
    """
    player = await caller.known_player()
    times = by_our_clock(body.times, body.sent_at, clock.now())
    kept = cast(OfflineGame, body.model_dump(mode="json") | {"times": times})
    game = None
    while game is None:
        plan = await caller.replay(plan_upload, player.id, body.owner, kept)
        game = await _carry_out(caller, plan)
    if plan.is_level:
        return json_response({"game": present(game), "ahead": None})
    return json_response(await caller.charged_read(whole_game, game.id))


async def _carry_out(caller: Caller, plan: Plan) -> StoredGame | None:
    """Only what is new counts against the limits. None if the game has changed since the plan."""
    if plan.changes_nothing:
        return plan.game
    if plan.is_new:
        caller.spend(Rate.GAMES)
        if plan.after.playing:
            await caller.check_quota(check_open_games)
    caller.spend(Rate.COPIED_MOVES, plan.new_entries + plan.new_hints)
    return await caller.database.write(store_upload, plan)


@router.get("/offline/games/{game_id}", response_model=Uploaded)
async def download_game(caller: Asking, game_id: str) -> Response:
    """For a browser whose copy is missing or behind. Never a game that was dealt in secret."""
    game = await caller.database.read(own_game, game_id, await caller.id())
    return json_response(await caller.replay(whole_game, game.id))


@router.post("/offline/games/{game_id}/moves", response_model=Moved)
async def move_in_copied_game(caller: Asking, game_id: str, body: GameMove) -> Response:
    """An ordinary move, answered with what the browser must add to its copy."""
    game = await play_move(caller, game_id, body)
    return json_response(await caller.database.read(latest_move, game))


@router.post("/offline/deals")
async def hand_out_deals(caller: Asking, body: HeldDeals) -> WinnableDeals:
    """A few winnable deals of the caller's latest games. None is ever dealt as a ranked game."""
    player = await caller.known_player()
    await caller.paying(Rate.SOLVER)
    supply = caller.services.winnable
    deals, complete = await deals_for(caller.database, supply, player.id, body.held)
    return WinnableDeals(deals=[WinnableDeal(**one._asdict()) for one in deals], complete=complete)
