"""Klondike's trained player: what it sees and plays, against the rules."""

import json
import random
from functools import reduce

import numba
import numpy as np
import pytest

from app.rules.games import game_for
from app.solver.engine.board import encode
from app.solver.engine.tables import face_of, tables_for
from app.solver.hints.plans import turn_stock
from app.solver.hints.sampling import estimates
from app.solver.hints.sampling.building.encoding import Building
from app.solver.hints.sampling.building.trained.merits import SHAPE, file_for, read_merits
from app.solver.hints.sampling.building.trained.plays import Kind, list_plays, parts_of
from app.solver.hints.sampling.building.trained.traits import Traits, needs_of, traits_of
from app.solver.hints.sampling.building.trained.view import view_of
from app.solver.hints.sampling.estimates import sampled_wins
from app.solver.hints.sampling.steps import MOST_STEPS, unrated
from app.solver.hints.sampling.styles import style_for
from benchmarks.train_klondike import as_text, trained_merits

DRAWS = [1, 3]


@numba.njit(_nrt=False)
def look(tables, board, plays, rows):
    view = view_of(tables, board)
    listed = list_plays(tables, board, view, plays)
    for index in range(listed):
        for trait, value in enumerate(traits_of(tables, board, view, needs_of(view), plays[index])):
            rows[index, trait] = value
        rows[index, -1], plays[index] = parts_of(plays[index])[0], unrated(plays[index])
    return listed, view.in_reach


def klondike(draws):
    return game_for("klondike", {"draw": str(draws)})


def weighed(game, position):
    """The faces in reach; and each play's kind, traits and moves."""
    plays, rows = np.empty(MOST_STEPS, np.int64), np.empty((64, SHAPE[1] + 1), np.int64)
    listed, in_reach = look(tables_for(game), encode(game, position), plays, rows)
    moves_of = Building(game, position, style_for(game)).moves_of
    return in_reach, [
        (Kind(row[-1]), Traits(*row[:-1]), moves_of(position, step))
        for row, step in zip(rows.tolist(), plays[:listed].tolist(), strict=False)
    ]


def random_game(game, seed):
    chance, position = random.Random(seed), game.start(str(seed))
    while plays := weighed(game, position)[1]:
        yield position
        position = reduce(game.play, chance.choice(plays)[2], position)


def turned_to(game, position):
    """The positions that draws and redeals alone lead to, in two whole passes or more."""
    for _ in range(52):
        yield position
        if game.stock_plays(position):
            position = turn_stock(game, position)[1]


def playable(game, position):
    return {
        later.top("w")
        for later in turned_to(game, position)
        if later.size("w") and game.card_plays(later, ["w"], list(game.targets))
    }


@pytest.mark.parametrize("draws", DRAWS)
def test_what_it_expects_of_the_stock_is_what_the_rules_do(draws):
    game = klondike(draws)
    for position in [position for seed in (1, 2, 3) for position in random_game(game, seed)]:
        in_reach, plays = weighed(game, position)
        tops = {later.top("w") for later in turned_to(game, position)} - {None}
        assert in_reach == sum(1 << face_of(card) for card in tops)
        from_hand = [play for play in plays if play[0] >= Kind.HAND_GOES_UP]
        assert {moves[-1].card for _, _, moves in from_hand} == playable(game, position)
        for _, traits, moves in from_hand[:2]:
            after = reduce(game.play, moves, position)
            assert traits.playable == min(len(playable(game, after)), 7)


@pytest.mark.parametrize("draws", DRAWS)
def test_plays_of_every_kind_are_legal_and_never_circle(draws):
    game, kinds = klondike(draws), set()
    for seed in range(1, 26):
        met = set()
        for position in random_game(game, seed):
            assert game.key(position) not in met
            met.add(game.key(position))
            for kind, traits, moves in weighed(game, position)[1]:
                reduce(game.play, moves, position)
                assert all(0 <= value < SHAPE[2] for value in traits)
                kinds.add(kind)
    assert kinds == set(Kind)


@pytest.mark.parametrize("draws", DRAWS)
def test_the_merits_were_written_for_these_kinds_and_traits(draws):
    merits = read_merits(draws)
    assert merits.shape == SHAPE
    assert json.loads(as_text(merits)) == json.loads(file_for(draws).read_text())


@pytest.mark.parametrize("draws", DRAWS)
def test_with_no_going_back_it_wins_more_than_the_rules_of_thumb(monkeypatch, draws):
    game = klondike(draws)

    def wins(trained):
        style = style_for(game)._replace(trained=trained, retries=-1)
        monkeypatch.setattr(estimates, "style_for", lambda game: style)
        return sum(sampled_wins(game, game.start(str(n)), [[]], 100)[0].wins for n in range(1, 31))

    assert wins(trained=True) > 1.05 * wins(trained=False) > 0


@pytest.mark.long
def test_training_finds_out_that_a_needed_card_is_worth_building():
    use = trained_merits(draws=3, rounds=40)[Kind.HAND_BUILDS, Traits._fields.index("use")]
    # 3 is a card that a lid waits for, and 0 one that none does.
    assert use[3] > use[0]
