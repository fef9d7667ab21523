"""Compiled losses, checked by the general search. PATIENCE_CROSS_CHECKS sets how many."""

import os
import random
from collections import Counter
from functools import partial
from itertools import accumulate

import pytest

from app.rules.games import game_for
from app.rules.serialization import pack
from app.solver import general
from app.solver.budget import Budget
from app.solver.engine.blockade import can_be_blocked, is_blocked
from app.solver.engine.board import encode
from app.solver.engine.relaxation import has_relaxation, is_lost
from app.solver.engine.tables import tables_for
from app.solver.outcome import Verdict
from tests.solver.endgames import (
    DISTINCT,
    PATIENT,
    first_win,
    just_lost,
    miniature,
    verdict_of,
    wander,
)
from tests.solver.invented import INVENTED

LOSSES = int(os.environ.get("PATIENCE_CROSS_CHECKS", "1"))
VARIANTS = DISTINCT + INVENTED
WITH_MINIATURES = [game for game in VARIANTS if game.id.endswith(("klondike", "canfield"))]


def assert_confirmed(game, losses):
    """Plain search must win none of these, and prove enough of them lost."""
    confirmed = 0
    for position in losses:
        plain = general.search(game, position, Budget(PATIENT, 1000)).verdict
        assert plain is not Verdict.WINNABLE, pack(position)
        confirmed += plain is Verdict.UNWINNABLE
        if confirmed == LOSSES:
            return
    pytest.fail(f"Plain search confirmed only {confirmed} losses.")


@pytest.mark.parametrize("game", WITH_MINIATURES, ids=repr)
def test_small_deals_get_the_same_verdict_as_from_plain_search(game):
    def losses():
        for seed in range(1, 400 * LOSSES):
            chance, dealt = random.Random(seed), miniature(game, seed)
            *_, position = dealt, *wander(game, dealt, chance, chance.choice((0, 3, 8)))
            has_twins = game.table.pack.has_twins
            ours = verdict_of(game, position, 500 if has_twins else 30_000)
            assert has_twins or ours is not Verdict.UNKNOWN
            if ours is Verdict.UNWINNABLE:
                yield position

    assert_confirmed(game, losses())


@pytest.mark.parametrize("game", [g for g in VARIANTS if g not in WITH_MINIATURES], ids=repr)
def test_a_move_that_is_said_to_lose_does(game):
    def losses():
        for seed in range(1, 100 * LOSSES):
            for position in just_lost(game, seed, states=500):
                # A move that a search skips is made here for it.
                for play in game.plays(position):
                    after = game.carry_out(position, play)
                    assert verdict_of(game, after) is not Verdict.WINNABLE, pack(position)
                yield position

    assert_confirmed(game, losses())


@pytest.mark.parametrize("game", list(filter(has_relaxation, VARIANTS)), ids=repr)
def test_the_easier_game_is_lost_only_where_the_real_one_is(game, monkeypatch):
    def loses_easier(position):
        return is_lost(tables_for(game), encode(game, position), Budget(PATIENT, 20_000))

    start, moves = first_win(game)
    assert not any(map(loses_easier, accumulate(moves[:-1], game.play, initial=start)))
    monkeypatch.setattr("app.solver.engine.search._RELAXED_STATES", {})
    confirmed = 0
    for seed in range(1, 10 * LOSSES):
        for position in list(wander(game, game.start(str(seed)), random.Random(seed), 20))[::4]:
            if loses_easier(position):
                real = verdict_of(game, position, 3000)
                assert real is not Verdict.WINNABLE, pack(position)
                confirmed += real is Verdict.UNWINNABLE
    assert confirmed >= 5 * LOSSES


@pytest.mark.parametrize("name", ["fan", "la-belle-lucie"])
def test_the_builds_that_are_not_searched_change_no_verdict(name):
    game, tables = game_for(name), tables_for(game_for(name))
    starts = (game.start(str(seed)) for seed in range(1, 10 * LOSSES))
    positions = [list(wander(game, start, random.Random(1), 3))[-1] for start in starts]
    weeded = [verdict_of(game, position) for position in positions]
    assert tables["builds_once"]
    tables["builds_once"] = False
    try:
        pairs = Counter(zip(weeded, map(partial(verdict_of, game), positions), strict=True))
    finally:
        tables["builds_once"] = True
    assert not pairs[Verdict.UNWINNABLE, Verdict.WINNABLE]
    assert pairs[Verdict.UNWINNABLE, Verdict.UNWINNABLE] >= LOSSES


def test_columns_are_blocked_only_where_the_game_is_lost():
    (game,) = filter(can_be_blocked, VARIANTS)
    start, moves = first_win(game)
    assert not any(is_blocked(game, at) for at in accumulate(moves, game.play, initial=start))
    ends = (list(wander(game, game.start(str(n)), random.Random(n), 120))[-1] for n in range(1, 99))
    assert is_blocked(game, game.start("1001"))
    assert_confirmed(game, (position for position in ends if is_blocked(game, position)))
