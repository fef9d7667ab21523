"""Reviews: asked of a server, or worked out in the test's own process."""

import asyncio
from types import SimpleNamespace

from app.coach import jobs
from app.coach.lines import line_from
from app.coach.review.pipeline import ReviewPipeline
from app.coach.review.presenting import findings_of
from app.rules.autoplay import Autoplay
from app.rules.history import History
from app.rules.moves import parse_action
from tests.support.client import ok
from tests.support.server import wait_for

_TO_THE_LAST_CARD = """
7S-w 6C-w 7C-w 8C-w 9D-w 8S-w 9C-w draw 5D-w 4S-w draw KS-w QH-w JD-w TD-w JS-w QS-w JC-w draw draw
2D-w 3C-w 4D-w 5C-w 6D-w draw draw draw draw 2C-w draw draw draw draw draw KD-w QC-w draw 6H-w draw
4C-w draw draw draw QD-w
"""
# A game of TriPeaks that draws past its last card twice. The first time, it was sure to play again.
BLUNDER = SimpleNamespace(
    seed="2", moves=[*_TO_THE_LAST_CARD.split(), *["draw"] * 5, "resign"], version=48, better="KC-w"
)


def review_of(client, game):
    def finished():
        response = client.get(f"/games/{game['id']}/review")
        return None if response.status_code == 202 else ok(response)

    return wait_for(finished, 240)


def line_after(game, seed, moves, autoplay=Autoplay.OFF):
    history = History.deal(game, seed)
    actions = [None, *(parse_action(str(move)) for move in moves)]
    return line_from(game, seed, [history.request(action, autoplay) for action in actions])


def analysed(game, line, autoplay=Autoplay.OFF, seconds=60, hinted=(), answers=None):
    """With ample time for the solver, so that a busy machine changes nothing.

    `answers` has functions that stand in for some jobs.
    """

    async def run(job, *arguments, report=lambda share: None):
        if job in (jobs.judge_line, jobs.find_wins):
            arguments = *arguments[:-1], seconds
        return (answers or {}).get(job, job)(game, report, *arguments)

    return asyncio.run(ReviewPipeline(game, line, run, autoplay, hinted).analysis())


def reviewed(game, seed, moves, autoplay=Autoplay.OFF, seconds=60, hinted=()):
    line = line_after(game, seed, moves, autoplay)
    return findings_of(game, line, analysed(game, line, autoplay, seconds, hinted), autoplay)
