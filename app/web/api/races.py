"""Live races."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Response
from pydantic import Field
from sqlalchemy import Connection

from app.askers import Asker
from app.contests.races import lobby
from app.contests.races.bots.strength import Strength
from app.contests.races.matchmaking import join_quick_race, leave_earlier_races
from app.contests.races.presenting import Race, RaceRecord, RaceViews, present_race, race_record
from app.contests.races.room import USUAL_SEATS, RaceStatus, Room, race_topic
from app.contests.races.settling import present_room, settled
from app.ids import checked_id
from app.players.identity import Player
from app.standings.boards import RACE_BOARD
from app.standings.reading import BoardPage, WinRateRow, win_rate_page
from app.web.api.models import EVENT_STREAM, Body, Named, PageNumber, Variant, api_router
from app.web.caller import Asking, Caller
from app.web.limits import Rate
from app.web.streams import Heartbeat, event_stream

router = api_router("races")
# Each event tells every racer of every other, which in a class would fill a school's network.
_CROWD_PAUSE_SECONDS = 1


class NewRace(Variant, Named):
    limit_seconds: Annotated[int, Field(ge=5, le=3600)] = 600
    open: bool = Field(default=False, description="List the room for anybody to join.")


class RoomChange(Body):
    open: bool


class NewBot(Body):
    strength: Strength | None = Field(default=None, description="By default, to suit the caller.")


class Removal(Body):
    seat: Annotated[int, Field(ge=0, le=2**31 - 1)]


@router.post("/races", status_code=201)
async def open_race(caller: Asking, body: NewRace) -> Race:
    """The caller is its host."""
    rules, nickname = body.rules, body.clean_nickname
    caller.spend(Rate.RACES)
    await caller.check_quota(lobby.check_open_races)
    host = await caller.player_or_new_guest()
    room = await caller.database.write(
        lobby.open_race, host, rules, body.limit_seconds, body.open, nickname
    )
    return present_race(room, host.id, caller.site.url)


@router.post("/races/quick")
async def race_now(caller: Asking, body: Variant) -> Race:
    """Those who ask within ten seconds race each other. Alone, the caller races a bot.

    Asking again before the start gives the same race. Asking for another game moves the seat.
    """
    rules = body.rules
    # Everybody in a classroom asks, where only one of them would open a room.
    caller.spend(Rate.GAMES)
    await caller.check_quota(lobby.check_open_races)
    player = await caller.player_or_new_guest()
    room, is_new = await caller.database.write(join_quick_race, player, rules)
    await caller.database.write(leave_earlier_races, player)
    await caller.services.race_scheduler.cancel_needless_searches()
    if is_new:
        await caller.services.race_scheduler.prepare(room, Asker(caller.address, player.id))
    return present_race(room, player.id, caller.site.url)


@router.get("/races")
async def read_race_record(caller: Asking) -> RaceRecord:
    """The caller's record in races, and the rooms that anybody can join."""
    return await caller.database.read(race_record, await caller.id())


@router.get("/races/leaderboard")
async def read_race_leaderboard(caller: Asking, page: PageNumber = 1) -> BoardPage[WinRateRow]:
    return await caller.database.read(win_rate_page, RACE_BOARD, await caller.id(), page)


@router.get("/races/{race_id}")
async def read_race(caller: Asking, race_id: str) -> Race:
    room = await present_room(caller.database, race_id)
    return present_race(room, await caller.id(), caller.site.url)


@router.patch("/races/{race_id}")
async def change_room(caller: Asking, race_id: str, body: RoomChange) -> Race:
    """For the host, before the start."""
    change = partial(lobby.set_listed, listed=body.open)
    return await _change(caller, change, await caller.known_player(), race_id)


@router.post("/races/{race_id}/bots")
async def add_bot(caller: Asking, race_id: str, body: NewBot | None = None) -> Race:
    """For the host. A race with a bot is not rated, and stays off the race board."""
    caller.spend(Rate.RACES)
    add = partial(lobby.add_bot, strength=body.strength if body else None)
    return await _change(caller, add, await caller.known_player(), race_id)


@router.post("/races/{race_id}/join")
async def join_race(caller: Asking, race_id: str, body: Named | None = None) -> Race:
    """Joining again tells the lobby that the caller is still there, and can change the nickname."""
    nickname = body.clean_nickname if body else None
    lobby.check_join(await present_room(caller.database, race_id), await caller.id(), nickname)
    join = partial(lobby.join, nickname=nickname)
    return await _change(caller, join, await caller.player_or_new_guest(), race_id)


@router.post("/races/{race_id}/leave")
async def leave_race(caller: Asking, race_id: str) -> Race:
    race = await _change(caller, lobby.leave, await caller.known_player(), race_id)
    await caller.services.race_scheduler.cancel_needless_searches()
    return race


@router.post("/races/{race_id}/remove")
async def remove_racer(caller: Asking, race_id: str, body: Removal) -> Race:
    """The host removes anybody, for good. Others who may start remove a bot, or one who is away."""
    remove = partial(lobby.remove, seat=body.seat)
    return await _change(caller, remove, await caller.known_player(), race_id)


@router.post("/races/{race_id}/start")
async def start_race(caller: Asking, race_id: str) -> Race:
    """Begins the countdown. For the host; for any racer once the host has been away 45 seconds."""
    room = await present_room(caller.database, race_id)
    lobby.check_start(room, await caller.id())
    player = await caller.known_player()
    if room.starts_at is None:
        search = caller.services.winnable.take(room.rules, asker=await caller.asker())
        seed = await caller.while_connected(search)
        room = await caller.database.write(lobby.start, player, race_id, seed)
    return present_race(room, player.id, caller.site.url)


@router.post("/races/{race_id}/rematch")
async def ask_for_rematch(caller: Asking, race_id: str) -> Race:
    """Opens or joins the next race that the caller can still be in, and answers with it."""
    caller.spend(Rate.RACES)
    return await _change(caller, lobby.rematch, await caller.known_player(), race_id)


@router.get("/races/{race_id}/events", response_class=Response, responses=EVENT_STREAM)
async def follow_race(caller: Asking, race_id: str, heartbeat: Heartbeat = False) -> Response:
    """Server-sent events. Each `data` is the present Race."""
    database, viewer, site = caller.database, await caller.id(), caller.site.url
    rooms = caller.services.rooms
    (await rooms.submit(checked_id(race_id, "race"))).check_visible(viewer)
    now, rests_until = asyncio.get_running_loop().time, 0.0

    async def load() -> tuple[RaceViews, int | None]:
        nonlocal rests_until
        if rests_until > now():
            await asyncio.sleep(rests_until - now())
        room = await settled(database, await rooms.submit(race_id))
        if len(room.racers) > USUAL_SEATS and room.status is RaceStatus.RUNNING:
            rests_until = now() + _CROWD_PAUSE_SECONDS
        # Taken first: should the countdown end between the two, the race is only read again.
        next_change = room.next_change
        return RaceViews(room), next_change

    async def show(views: RaceViews) -> Race:
        return views.seen_by(viewer, site)

    return event_stream(caller, race_topic(race_id), load, show, heartbeat)


async def _change(
    caller: Caller, change: Callable[[Connection, Player, str], Room], player: Player, race_id: str
) -> Race:
    room = await caller.database.write(change, player, race_id)
    for strength in filter(None, (racer.bot_strength for racer in room.racers)):
        caller.services.race_scheduler.expect(room.rules, Strength(strength))
    return present_race(room, player.id, caller.site.url)
