"""The compiled engine plays exactly as the rules do."""

import random
from collections import Counter
from functools import reduce
from itertools import accumulate

import numpy as np
import pytest

from app.rules.autoplay import is_safe
from app.rules.games import every_variant
from app.rules.serialization import pack
from app.solver.budget import Budget
from app.solver.choice import ENGINE, module_for
from app.solver.engine import can_play
from app.solver.engine.board import REDEALS, decode, encode
from app.solver.engine.moves import MOST_MOVES, is_won, list_moves, make_move, safe_move
from app.solver.engine.search import search
from app.solver.engine.tables import tables_for
from app.solver.jit import kernel
from app.solver.outcome import Verdict
from tests.solver.endgames import DISTINCT, PATIENT, first_win, verdict_of, wander
from tests.solver.invented import INVENTED

VARIANTS = [game for game in DISTINCT if can_play(game)] + INVENTED


@kernel
def survey(tables, board, moves, boards):
    """The moves and the board after each; then whether the game is won, and the safe move."""
    count = list_moves(tables, board, moves, np.int64(0))
    for index in range(min(count, len(boards))):
        make_move(tables, boards[index], moves[index])
    return count, is_won(tables, board), safe_move(tables, board)


def piles_of(tables, board):
    places = zip(tables["start"].tolist(), board[: tables["piles"]].tolist(), strict=False)
    return [bytes(board[start : start + size + 1]) for start, size in places], board[REDEALS]


def assert_agreement(game, position, chance):
    tables, board = tables_for(game), encode(game, position)
    moves, boards = np.zeros(MOST_MOVES, np.int64), np.tile(board, (400, 1))
    count, won, safe = survey(tables, board, moves, boards)
    assert won == game.is_won(position), pack(position)
    if won:
        return
    listed = [decode(game, position, move) for move in moves[:count].tolist()]
    assert Counter(listed) == Counter(game.legal_moves(position)), pack(position)
    # The last is the turn of the stock, if there is one.
    for index in {*chance.sample(range(count), min(count, 2)), *range(count)[-1:]}:
        after = encode(game, game.play(position, listed[index]))
        assert piles_of(tables, boards[index]) == piles_of(tables, after), pack(position)
    safe_moves = [
        play.move
        for play in game.home_plays(position)
        if is_safe(game, position, play.move.card, play.shifts[0].source)
    ]
    assert decode(game, position, safe) in safe_moves if safe else not safe_moves, pack(position)


@pytest.mark.parametrize("game", VARIANTS, ids=repr)
def test_random_play_has_the_same_moves_and_positions(game):
    chance = random.Random(repr(game))
    for position in wander(game, game.start("1"), chance, 70):
        assert_agreement(game, position, chance)


@pytest.mark.parametrize("game", VARIANTS, ids=repr)
def test_the_end_of_a_win_has_the_same_moves_and_positions(game):
    """Random play seldom empties a column or completes a suit."""
    start, moves = first_win(game)
    positions = list(accumulate(moves, game.play, initial=start))
    for position in positions[-1 : len(moves) // 3 : -3]:
        assert_agreement(game, position, random.Random(1))


@pytest.mark.parametrize("game", [g for g in VARIANTS if module_for(g) != ENGINE], ids=repr)
def test_the_engine_and_a_kernel_agree_about_endgames(game):
    start, moves = first_win(game)
    near_the_end = reduce(game.play, moves[:-12], start)
    for position in (near_the_end, *wander(game, near_the_end, random.Random(1), 6)):
        if not game.is_over(position):
            ours = search(game, position, Budget(PATIENT, 3000)).verdict
            assert ours in (verdict_of(game, position), Verdict.UNKNOWN), pack(position)
            assert ours is Verdict.WINNABLE or position is not near_the_end


def test_the_engine_plays_all_but_poker():
    left_out = {game.id for game in every_variant() if not can_play(game)}
    assert left_out == {"poker"}
    assert all(map(can_play, INVENTED))
