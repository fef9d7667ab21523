"""Clubs, for their members: joining, reading and playing."""

from typing import Annotated

from fastapi import Path, Query, Response
from pydantic import BaseModel, Field

from app.contests.clubs import members
from app.contests.clubs.club import member_in
from app.contests.clubs.deals import Dealt, play_deal
from app.contests.clubs.presenting import (
    ROUNDS_A_PAGE,
    Club,
    ClubSummary,
    club_summaries,
    present_club,
)
from app.contests.clubs.racing import open_club_race
from app.contests.clubs.rounds import turn_rounds_of
from app.contests.races.lobby import check_open_races
from app.contests.races.presenting import Race, present_race
from app.errors import NotFound
from app.play.dealing import check_open_games
from app.players.identity import Player
from app.web.api.credentials import guessing
from app.web.api.models import Body, Game, Text, Variant, api_router
from app.web.caller import Anybody, Asking, AskingByName, Caller
from app.web.limits import Rate
from app.web.responses import game_response

router = api_router("clubs")
Number = Annotated[int, Path(ge=0, lt=2**31)]
Before = Annotated[
    int | None, Query(ge=1, lt=2**31, description="`past` begins before the round of this number.")
]


class Joining(Body):
    code: Text
    nickname: Text


class NewClubRace(Variant):
    limit_seconds: Annotated[int, Field(ge=5, le=3600)] = 600


class Clubs(BaseModel):
    clubs: list[ClubSummary]


async def clubs_of(caller: Caller) -> list[ClubSummary]:
    await turn_rounds_of(caller.database, await caller.id())
    return await caller.database.read(club_summaries, await caller.id())


async def club_for(
    caller: Caller, club_id: str, before: int | None = None, past: int = ROUNDS_A_PAGE
) -> Club:
    viewer = await caller.id()
    await turn_rounds_of(caller.database, viewer)
    return await caller.database.read(present_club, club_id, viewer, caller.site.url, before, past)


@router.get("/clubs")
async def list_clubs(caller: Asking) -> Clubs:
    """The caller's, each with what they have left to play and where they stand."""
    return Clubs(clubs=await clubs_of(caller))


@router.post("/clubs/join")
async def join_club(caller: Anybody, body: Joining) -> Club:
    """A new guest will do. For a member it changes nothing."""
    with guessing(caller):
        club = await caller.database.read(members.inviting_club, body.code)
    if await caller.database.read(member_in, club.id, await caller.id()) is None:
        caller.spend(Rate.CLUBS)
        await caller.database.read(members.check_join, club, body.nickname)
        await caller.check_quota(members.check_club_count)
        player = await caller.player_or_new_guest(invited=True)
        await caller.database.write(members.join, player.id, body.code, body.nickname)
    return await club_for(caller, club.id)


@router.get("/clubs/{club_id}")
async def read_club(caller: Asking, club_id: str, before: Before = None) -> Club:
    """404 for all but its members. `past` has ten rounds at a time."""
    return await club_for(caller, club_id, before=before)


@router.post(
    "/clubs/{club_id}/deals/{number}",
    status_code=201,
    response_model=Game,
    responses={200: {"model": Game}},
)
async def play_club_deal(caller: AskingByName, club_id: str, number: Number) -> Response:
    """The caller's one try at a deal of the open round, from 1: 201 the first time, 200 after."""
    player = await _player(caller)
    caller.spend(Rate.GAMES)
    await caller.check_quota(check_open_games)
    # The round may turn while a seed is looked for.
    while True:
        dealt = await caller.database.write(play_deal, player, club_id, number)
        if isinstance(dealt, Dealt):
            return game_response(*dealt)
        search = caller.services.club_seeds.draw(club_id, dealt, await caller.asker())
        await caller.while_connected(search)


@router.post("/clubs/{club_id}/races", status_code=201)
async def start_club_race(caller: AskingByName, club_id: str, body: NewClubRace) -> Race:
    """Opens a room with 33 seats, which the whole club sees and nobody else."""
    rules, host = body.rules, await _player(caller)
    caller.spend(Rate.RACES)
    await caller.check_quota(check_open_races)
    room = await caller.database.write(open_club_race, host, club_id, rules, body.limit_seconds)
    return present_race(room, host.id, caller.site.url)


@router.delete("/clubs/{club_id}/members/{member_id}", status_code=204)
async def remove_member(caller: AskingByName, club_id: str, member_id: Number) -> None:
    """A member leaves, or the organiser removes one. Past rounds keep their points."""
    await caller.database.write(members.remove_member, club_id, await caller.id(), member_id)


async def _player(caller: Caller) -> Player:
    if player := await caller.player():
        return player
    raise NotFound("club")
