"""The learned player's compiled steps and features, against the rules."""

import random

import numpy as np
import pytest

from app.rules.games import game_for
from app.rules.goals import cards_done, cards_to_do
from app.rules.moves import Pair, Turn
from app.rules.piles import STOCK, WASTE
from app.rules.position import NO_BASE
from app.solver.engine import can_play
from app.solver.engine.board import decode
from app.solver.jit import kernel
from app.solver.player.learned import policy
from app.solver.player.learned.model import MOST_STEPS, marked_board, model_for, score_steps
from app.solver.player.learned.steps import TURNS, cards_left, list_steps
from tests.solver.endgames import DISTINCT, wander
from tests.support.shuffling import with_unseen_shuffled

PLAYED = [game for game in DISTINCT if can_play(game)]
WEIGHTS = np.random.default_rng(1).normal(size=np.prod(policy.SHAPE[:2]) * 256)


@kernel
def read(model, board, changed):
    """The number of steps, which it scores, and the cards left."""
    listed = min(list_steps(model.tables, model.relations, board, model.steps, False), MOST_STEPS)
    score_steps(model, board, model.steps[:listed], model.scratch.scores[0], changed)
    return listed, cards_left(model.tables, model.relations, board)


def scored(game, model, position, changed=-1):
    listed, left = read(model, marked_board(game, position), changed)
    steps, scores = model.steps[:listed].tolist(), model.scratch["scores"][0, :listed].tolist()
    return dict(zip(steps, scores, strict=True)), left


def positions(game, seed="5"):
    line = wander(game, game.start(seed), random.Random(repr(game)), 100)
    return [p for p in line if p.base != NO_BASE and not game.is_over(p)]


@pytest.mark.parametrize("game", PLAYED, ids=repr)
def test_scores_go_by_no_unseen_card_and_cards_are_counted_as_the_rules_do(game):
    model, chance = model_for(game, WEIGHTS, False), random.Random(1)
    for position in positions(game)[::7]:
        scores, left = scored(game, model, position)
        assert left == cards_to_do(game.table) - cards_done(game.table, position)
        assert model.scratch["features"].min() >= 0
        assert model.scratch["features"].max() < len(WEIGHTS)
        assert scored(game, model, with_unseen_shuffled(game, position, chance))[0] == scores


@pytest.mark.parametrize("name", ["klondike", "yukon", "canfield", "forty-thieves", "golf"])
def test_reading_only_the_changed_piles_gives_the_same_scores(name):
    game = game_for(name)
    model, fresh, before = model_for(game, WEIGHTS, False), model_for(game, WEIGHTS, False), {}
    for position in positions(game):
        piles = enumerate(game.pile_names)
        changed = sum(1 << n for n, name in piles if position.piles[name] != before.get(name))
        assert scored(game, model, position, changed) == scored(game, fresh, position)
        before = position.piles


def from_the_hand(game, position):
    """By the rules: each card that turning a known stock lets one play, with its partner."""
    found, redeals = set(), position.redeals
    while position.redeals <= redeals + 1:
        for play in game.plays(position):
            if not isinstance(play.move, Turn) and {STOCK, WASTE} & {s.source for s in play.shifts}:
                found.add(play.move if isinstance(play.move, Pair) else play.move.card)
        if not (turns := game.stock_plays(position)):
            break
        position = game.carry_out(position, turns[0])
    return found


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("klondike", {"draw": "3"}),
        ("klondike", {"draw": "3", "passes": "3"}),
        ("canfield", {}),
        ("forty-and-eight", {}),
        ("pyramid", {}),
    ],
)
def test_a_known_stock_offers_just_the_cards_that_turning_it_reaches(name, options):
    game, checked = game_for(name, options), 0
    model = model_for(game, WEIGHTS, False)
    met = (position for seed in "12" for position in positions(game, seed))
    for position in (p._replace(redeals=p.redeals or 1) for p in met):
        steps, listed = scored(game, model, position)[0], set()
        for step in steps:
            turned = position
            for _ in range(step >> TURNS & 255):
                turned = game.play(turned, game.stock_plays(turned)[0].move)
            play = game.check(turned, decode(game, turned, step & (1 << TURNS) - 1))
            if {STOCK, WASTE} & {shift.source for shift in play.shifts}:
                listed.add(play.move if isinstance(play.move, Pair) else play.move.card)
        # A card that is safe to send up is the only step.
        if len(steps) != 1:
            assert listed == from_the_hand(game, position)
            checked += bool(listed)
    assert checked
