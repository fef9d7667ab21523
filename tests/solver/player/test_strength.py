"""The player is as strong as the benchmarks say. All is seeded, so only a change can fail these.

A floor is a little under what the present player gets on the same deals.
"""

import statistics
from functools import reduce

import pytest

from app.solver.hints.effort import Effort
from app.solver.player import estimate_wins, player_for
from app.solver.player.seen import as_seen
from benchmarks.played import game_named


def starts(game, deals):
    return [game.start(str(deal)) for deal in range(1, deals + 1)]


@pytest.mark.parametrize(
    ("variant", "floor"),
    [
        ("klondike", 0.66),
        ("klondike draw=3", 0.4),
        ("klondike draw=3 passes=3", 0.105),
        ("canfield", 0.25),
        ("easthaven", 0.445),
        ("tripeaks", 0.51),
        ("yukon", 0.49),
    ],
)
def test_the_policy_alone_wins_its_share(variant, floor):
    game = game_named(variant)
    wins = statistics.fmean(estimate_wins(game, s, samples=30).wins for s in starts(game, 100))
    assert wins >= floor


def ends(game, deals, effort):
    for position in starts(game, deals):
        while not game.is_over(position):
            if not (
                line := player_for(game).choose(as_seen(position, game.table.pack), effort.value)
            ):
                break
            position = reduce(game.play, line, position)
        yield position


@pytest.mark.parametrize(
    ("variant", "deals", "effort", "floor"),
    [
        ("spider suits=2", 40, Effort.QUICK, 20),
        ("florentine", 60, Effort.QUICK, 14),
        ("pyramid", 40, Effort.FULL, 23),
    ],
)
def test_the_player_wins_its_share(variant, deals, effort, floor):
    """One game for each way of choosing: a beam by the value, one by the policy, and rollouts."""
    game = game_named(variant)
    assert sum(map(game.is_won, ends(game, deals, effort))) >= floor


def test_the_player_saves_redeals_where_they_cost_points():
    game = game_named("klondike")
    scores = [game.score(end) for end in ends(game, 5, Effort.FULL) if game.is_won(end)]
    assert statistics.median(scores) >= 400
