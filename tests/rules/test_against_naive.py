"""The declared games agree with a second implementation, move by move."""

import random

import pytest

from app.rules.games import every_variant, game_for
from app.rules.moves import parse_move
from app.rules.view import shown_piles
from tests.rules.naive import COLUMNS, Naive
from tests.rules.naive_classics import CLASSICS, NaiveClassic
from tests.support.wins import known_win

NAIVE = dict.fromkeys(COLUMNS, Naive) | dict.fromkeys(CLASSICS, NaiveClassic)


def follow(game, seed, choose):
    """Gives whether the moves that `choose` picks from the legal ones won."""
    naive, position = NAIVE[game.id](game.id, game.options, seed), game.start(seed)
    while True:
        assert shown_piles(position) == naive.shown()
        assert set(map(str, game.legal_moves(position))) == naive.legal()
        assert (game.score(position), game.is_won(position)) == (naive.score(), naive.won())
        if not (move := choose(sorted(naive.legal()))):
            return naive.won()
        naive.play(move)
        position = game.play(position, parse_move(move))


@pytest.mark.parametrize("game", [g for g in every_variant() if g.id in NAIVE], ids=repr)
def test_random_play(game):
    chance = random.Random(repr(game))
    # The wins below have numbered deals.
    seed, turns = f"x{chance.getrandbits(128):032x}", iter(range(1, 120))
    follow(game, seed, lambda legal: next(turns, 0) and legal and chance.choice(legal))


@pytest.mark.parametrize("name", NAIVE)
def test_a_whole_win(name):
    seed, moves = known_win(name)
    assert follow(game_for(name), seed, lambda legal: moves and moves.pop(0))
