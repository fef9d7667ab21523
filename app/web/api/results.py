"""What a finished game meant."""

from app.coach.deal_verdict import DealVerdict, is_known_winnable, judge_deal
from app.results.earned import Earned, earned_by, finished_game
from app.results.sharing import Shared, share, text_to_share
from app.solver.outcome import Verdict
from app.web.api.models import api_router
from app.web.caller import Asking
from app.web.limits import Rate

router = api_router("results")


@router.get("/games/{game_id}/result")
async def read_result(caller: Asking, game_id: str) -> Earned:
    """What the caller's finished game earned."""
    return await caller.database.read(earned_by, game_id, await caller.id())


@router.get("/games/{game_id}/result/deal")
async def read_deal_verdict(caller: Asking, game_id: str) -> DealVerdict:
    """Whether the deal of the caller's finished game could be won."""
    game = await caller.database.read(finished_game, game_id, await caller.id())
    if is_known_winnable(game):
        return DealVerdict(deal=Verdict.WINNABLE)
    asker = await caller.paying(Rate.SOLVER)
    return await caller.while_connected(judge_deal(caller.services.solvers, game, asker))


@router.get("/games/{game_id}/share")
async def read_text_to_share(caller: Asking, game_id: str) -> Shared:
    """What the POST will answer, with no challenge sent yet."""
    return await caller.database.read(text_to_share, game_id, await caller.id(), caller.site.url)


@router.post("/games/{game_id}/share")
async def share_result(caller: Asking, game_id: str) -> Shared:
    """Outside daily deals it sends a challenge, so 409 while the seed is secret."""
    return await caller.database.write(share, game_id, await caller.id(), caller.site.url)
