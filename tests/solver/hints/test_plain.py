"""Without numba, every game still has its solver and its hints."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from app.rules.game import Game
from app.rules.games import GAMES, game_for
from app.solver import search
from app.solver.hints import advice, hint
from app.solver.player.plain import PlainPlayer
from tests.solver.hints.played import with_other_unseen_cards

SCRIPT = """
import importlib.util, sys
from app.rules.games import GAMES, game_for
from app.solver.hints import hint
from app.solver.search import solve

assert importlib.util.find_spec("numba") is importlib.util.find_spec("numpy") is None
for game in map(game_for, GAMES):
    position = game.start("1")
    if position.unseen() or game.id == "black-hole":
        assert hint(game, [position]).move in game.legal_moves(position), game
game = game_for("freecell")
line, plan = [game.start("1")], ()
while (advice := hint(game, line, plan)).move:
    line.append(game.play(line[-1], advice.move))
    plan = advice.plan
assert not {"threading", "multiprocessing", "subprocess", "concurrent"} & set(sys.modules)
print(game.is_won(line[-1]), solve(game, line[len(line) // 2], 600).verdict)
"""


def test_the_solver_and_hints_run_on_the_standard_library_alone():
    # -S leaves out every installed package.
    ran = subprocess.run(
        [sys.executable, "-S", "-c", SCRIPT],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert (ran.stdout, ran.stderr) == ("True winnable\n", "")


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setattr(search, "can_compile", lambda: False)
    monkeypatch.setattr(advice, "player_for", PlainPlayer)


@pytest.mark.usefixtures("no_numba")
@pytest.mark.parametrize("name", [name for name in GAMES if game_for(name).start("1").unseen()])
def test_unseen_cards_change_no_plain_hint(name):
    game, chance = game_for(name), random.Random(name)
    line = [game.start("3")]
    while len(line) < 7 and (said := hint(game, line)).move:
        assert hint(game, with_other_unseen_cards(game, line, chance)) == said
        line.append(game.play(line[-1], said.move))


@pytest.mark.usefixtures("no_numba")
@pytest.mark.parametrize(("name", "seed"), [("freecell", "11982"), ("simple-simon", "1")])
def test_a_plain_hint_tries_few_moves_even_where_it_finds_no_win(monkeypatch, name, seed):
    game, tried, carry_out = game_for(name), [], Game.carry_out
    monkeypatch.setattr(Game, "carry_out", lambda *args: tried.append(1) or carry_out(*args))
    assert hint(game, [game.start(seed)]).move
    # Python tries some 20,000 a second.
    assert 1000 < len(tried) < 8000
