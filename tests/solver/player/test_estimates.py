"""The one estimate, with each of the three players."""

import random

import pytest

from app.coach.luck.trials import trial, way_on
from app.rules.autoplay import Autoplay
from app.rules.games import game_for
from app.rules.moves import Turn
from app.solver.hints.effort import Effort
from app.solver.hints.players import follow_hints
from app.solver.player import estimate_wins
from app.solver.player.interface import Estimate
from app.solver.player.seen import as_seen, with_other_shuffles
from app.solver.search import solve
from tests.solver.hints.played import EVERY_GAME

NAMES = ("klondike", "spider", "tripeaks", "pyramid", "poker", "gaps", "calculation")
GAMES = [*map(game_for, NAMES), EVERY_GAME[-2]]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_an_estimate_goes_by_what_is_seen_and_not_by_what_was_asked_before(game):
    position = game.start("2")
    lines = [(), *([move] for move in game.legal_moves(position)[:3])]
    found = [estimate_wins(game, position, line, 8) for line in lines]
    seen = as_seen(position, game.table.pack)
    assert found[::-1] == [estimate_wins(game, seen, line, 8) for line in lines[::-1]]
    assert all(0 < one.worth < 1 and len(set(one.worths)) > 1 for one in found)


@pytest.mark.parametrize("name", ["gaps", "la-belle-lucie"])
def test_chances_and_whole_games_do_not_know_a_coming_shuffle(name):
    game = game_for(name)
    start = game.start("2")
    other = with_other_shuffles(start, random.Random(1))
    assert other.shuffles != start.shuffles
    ours, theirs = (trial(game, one, way_on(game, one)) for one in (start, other))
    assert ours == theirs
    assert len(set(ours.worths)) > 1
    ours, theirs = (follow_hints(game, one, Autoplay.OFF, Effort.QUICK) for one in (start, other))
    assert ours != theirs
    assert ours[: ours.index(Turn.REDEAL)] == theirs[: theirs.index(Turn.REDEAL)]


def test_two_lines_meet_the_same_samples():
    game = game_for("spider", {"suits": "2"})
    start = game.start("1")
    ours, theirs = (estimate_wins(game, start, [move]) for move in game.legal_moves(start)[:2])
    unpaired = ours._replace(worths=ours.worths[::-1])
    assert ours.lead_over(theirs)[1] < unpaired.lead_over(theirs)[1]


def test_a_lead_over_a_certain_result_has_the_other_ones_error():
    assert Estimate(1, 1).lead_over(Estimate.of([1, 0, 1, 0])) == (0.5, 0.25)


def test_a_line_may_not_go_past_a_new_card():
    game = game_for("golf")
    with pytest.raises(ValueError, match="last move"):
        estimate_wins(game, game.start("1"), [Turn.DRAW, Turn.DRAW])


@pytest.mark.parametrize("name", ["pyramid", "golf", "yukon", "canfield", "spiderette", "aces-up"])
def test_a_deal_as_it_lies_is_won_only_if_it_can_be(name):
    game = game_for(name)
    starts = [game.start(str(number)) for number in range(1, 41)]
    wins = {n: estimate_wins(game, s, samples=30, as_dealt=True).wins for n, s in enumerate(starts)}
    assert any(0 < share < 1 for share in wins.values())
    for start in (starts[n] for n, share in wins.items() if share):
        assert solve(game, start, 60, 20_000, quick=True).verdict != "unwinnable"
