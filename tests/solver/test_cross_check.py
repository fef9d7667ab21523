"""Each kernel's losses, checked by the general search. PATIENCE_CROSS_CHECKS sets how many."""

import os
import random
from itertools import count, islice

import pytest

from app.rules.games import every_variant
from app.rules.packing import pack
from app.solver import general
from app.solver.budget import Budget
from app.solver.outcome import Verdict
from tests.solver.endgames import PATIENT, just_lost, miniature, verdict_of, wander

LOSSES = int(os.environ.get("PATIENCE_CROSS_CHECKS", "2"))
# Scoring changes nothing in Klondike's play.
VARIANTS = [game for game in every_variant() if game.options.get("scoring") != "vegas"]
WITH_MINIATURES = [game for game in VARIANTS if game.id in ("klondike", "canfield")]


def plain_verdict(game, position, states):
    return general.search(game, position, Budget(PATIENT, states)).verdict


@pytest.mark.parametrize("game", WITH_MINIATURES, ids=repr)
def test_small_deals_get_the_same_verdict_as_from_plain_search(game):
    proved = 0
    for seed in range(1, 400 * LOSSES):
        chance, dealt = random.Random(seed), miniature(game, seed)
        *_, position = dealt, *wander(game, dealt, chance, chance.choice((0, 3, 8)))
        ours = verdict_of(game, position)
        assert ours is not Verdict.UNKNOWN
        if ours is Verdict.UNWINNABLE:
            plain = plain_verdict(game, position, 1500)
            assert plain is not Verdict.WINNABLE, pack(position)
            proved += plain is Verdict.UNWINNABLE
        if proved == LOSSES:
            return
    pytest.fail("Too few of these deals are lost to check anything.")


@pytest.mark.parametrize("game", [g for g in VARIANTS if g not in WITH_MINIATURES], ids=repr)
def test_no_win_follows_a_move_that_is_said_to_lose(game):
    # Late in the open games, hardly any move loses.
    latest = 0 if game.id in ("freecell", "dozen") else 0.5
    losses = (position for seed in count(1) for position in just_lost(game, seed, latest))
    for position in islice(losses, LOSSES):
        assert plain_verdict(game, position, 1500) is not Verdict.WINNABLE, pack(position)
        # A move that a kernel skips is made here for it.
        for play in game.plays(position):
            after = game.carry_out(position, play)
            assert verdict_of(game, after) is not Verdict.WINNABLE, pack(position)
