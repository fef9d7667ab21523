"""Whether a finished game's deal could be won: a short look, where the review takes a long one."""

from pydantic import BaseModel

from app.askers import Asker
from app.coach import jobs
from app.play.access import require_public_seed
from app.play.state import StoredGame
from app.rules.history import Status
from app.solver.outcome import Verdict
from app.workers.pool import SolverPool

_SECONDS = 2


class DealVerdict(BaseModel):
    deal: Verdict


def is_known_winnable(game: StoredGame) -> bool:
    return game.winnable or bool(game.deal_day) or game.status == Status.WON


async def judge_deal(pool: SolverPool, game: StoredGame, asker: Asker) -> DealVerdict:
    require_public_seed(game)
    line = [game.rules.start(game.seed)]
    review = await pool.run(
        jobs.judge_line, game.rules, line, _SECONDS, limit=10 * _SECONDS, asker=asker
    )
    return DealVerdict(deal=review.verdicts[0])
