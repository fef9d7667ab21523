"""Challenges."""

from fastapi import Response

from app.contests.challenges.challenges import accept_challenge, find_challenge, send_challenge
from app.contests.challenges.listing import Challenges, challenges_of
from app.contests.challenges.pace import pace_of
from app.contests.challenges.presenting import Challenge, challenge_of
from app.web.api.models import Game, Named, api_router
from app.web.caller import Asking
from app.web.responses import game_response

router = api_router("challenges")


@router.post("/games/{game_id}/challenge", status_code=201)
async def challenge_a_friend(caller: Asking, game_id: str) -> Challenge:
    """From a finished game. 409 while its seed is secret."""
    challenge_id = await caller.database.write(send_challenge, game_id, await caller.id())
    return await read_challenge(caller, challenge_id)


@router.get("/challenges")
async def list_challenges(caller: Asking) -> Challenges:
    """The newest that the caller has sent and accepted."""
    return await caller.replay(challenges_of, await caller.id())


@router.get("/challenges/{challenge_id}")
async def read_challenge(caller: Asking, challenge_id: str) -> Challenge:
    found = await caller.replay(challenge_of, challenge_id, await caller.id(), caller.site.url)
    return Challenge(**dict(found), pace=await pace_of(caller.database, caller.replay, found.id))


@router.post(
    "/challenges/{challenge_id}/accept",
    status_code=201,
    response_model=Game,
    responses={200: {"model": Game}},
)
async def accept(caller: Asking, challenge_id: str, body: Named | None = None) -> Response:
    """The caller's one try: 201 the first time, 200 after."""
    nickname = (body.clean_nickname if body else None) or None
    await caller.database.read(find_challenge, challenge_id)
    player = await caller.player_for_new_game()
    dealt = await caller.database.write(accept_challenge, player, challenge_id, nickname)
    return game_response(*dealt)
