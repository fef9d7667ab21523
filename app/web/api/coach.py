"""Help from the solver."""

from functools import partial

from fastapi import Response
from pydantic import Field

from app.coach.hints import HintGiven, give_hint
from app.coach.review.findings import Findings, Working
from app.coach.review.hidden_cards import HiddenCards, hidden_cards
from app.coach.review.reviewer import findings_for
from app.coach.review.variations import Judged, Variation, judged, variation_of
from app.coach.solving import answer
from app.coach.verdicts import Prospects, judge
from app.coach.way import show_way
from app.play.replay import Frame
from app.web.api.models import Body, Text, Version, api_router
from app.web.caller import Asking, Caller
from app.web.limits import Rate
from app.web.responses import json_response

router = api_router("solver")


class Idea(Body):
    version: Version = Field(description="Of the position that the moves start from.")
    moves: list[Text] = Field(
        max_length=1000, description="Autoplay follows only the last, as it would in a restart."
    )


@router.post("/games/{game_id}/hint")
async def ask_for_hint(caller: Asking, game_id: str) -> HintGiven:
    """Uses only cards that the player has seen. It is counted on the game."""
    asker, pool = await caller.paying(Rate.HINTS), caller.services.hinter
    return await caller.while_connected(give_hint(caller.database, pool, game_id, asker))


@router.post("/games/{game_id}/verdict", response_model_exclude_defaults=True)
async def ask_for_verdict(caller: Asking, game_id: str) -> Prospects:
    """Looks at hidden cards: the game becomes unranked, and counts as played and not won."""
    asker, pool = await caller.paying(Rate.SOLVER), caller.services.solvers
    return await caller.while_connected(judge(caller.database, pool, game_id, asker, caller.replay))


@router.post("/games/{game_id}/way")
async def ask_for_way(caller: Asking, game_id: str) -> HintGiven:
    """A hint that follows a proved win, and knows every card. Not for a game that is ranked."""
    asker, pool = await caller.paying(Rate.HINTS), caller.services.solvers
    pay = partial(caller.paying, Rate.SOLVER)
    shown = show_way(caller.database, pool, game_id, asker, caller.replay, pay)
    return await caller.while_connected(shown)


@router.get("/games/{game_id}/review", response_model=Findings, responses={202: {"model": Working}})
async def read_review(caller: Asking, game_id: str) -> Response:
    """202 while it is being worked out, with the first results. Ask again within 30 seconds."""
    return await _review(caller, game_id, again=False)


@router.post(
    "/games/{game_id}/review", response_model=Findings, responses={202: {"model": Working}}
)
async def review_again(caller: Asking, game_id: str) -> Response:
    """Another, longer look at a review that was left undecided. After the 202, go on with GET."""
    return await _review(caller, game_id, again=True)


@router.get("/games/{game_id}/hidden-cards", response_model=HiddenCards)
async def read_hidden_cards(caller: Asking, game_id: str) -> Response:
    """What lay face down at each version. Like a review, only once the deal is no secret."""
    return json_response(await caller.replay(hidden_cards, game_id, await caller.id()))


@router.post("/games/{game_id}/variation")
async def try_variation(caller: Asking, game_id: str, idea: Idea) -> Frame:
    """Where other moves would have led in a game that can be reviewed. Nothing is stored."""
    return (await _variation(caller, game_id, idea)).frame


@router.post("/games/{game_id}/variation/verdict")
async def judge_variation(caller: Asking, game_id: str, idea: Idea) -> Judged:
    """Whether the game could be won after those moves, with every card known."""
    variation = await _variation(caller, game_id, idea)
    asker, pool = await caller.paying(Rate.SOLVER), caller.services.solvers
    found = await caller.while_connected(answer(pool, variation.game, variation.position, asker))
    return await caller.charged_read(lambda _: judged(variation, found))


async def _variation(caller: Caller, game_id: str, idea: Idea) -> Variation:
    viewer = await caller.player()
    return await caller.replay(variation_of, game_id, viewer, idea.version, idea.moves)


async def _review(caller: Caller, game_id: str, again: bool) -> Response:
    asker, reviewer = await caller.asker(), caller.services.reviewer
    pay = partial(caller.limiter.spend, Rate.SOLVER, asker)
    review = await reviewer.review(game_id, asker, caller.charged_read, pay, again)
    if isinstance(review, Working):
        return json_response(review, 202)
    return json_response(await caller.replay(findings_for, review, game_id, await caller.player()))
