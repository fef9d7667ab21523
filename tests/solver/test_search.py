import csv
import itertools
import random
import subprocess
import sys
from dataclasses import replace
from functools import reduce
from pathlib import Path

import pytest

from app.rules.games import GAMES, game_for
from app.rules.games.freecell import FreeCell
from app.rules.games.klondike import Klondike
from app.rules.moves import Transfer, Turn, parse_move
from app.rules.options import parse_options
from app.rules.stocks import ToWaste
from app.solver import general
from app.solver.budget import Budget
from app.solver.choice import ENGINE, module_for
from app.solver.outcome import Verdict
from app.solver.search import is_compiled, solve
from tests.rules.tables import variant
from tests.solver.endgames import DISTINCT, PATIENT, first_win, verdict_of, wander

DATA = Path(__file__).parents[2] / "benchmarks" / "data"


def after(game, position, moves):
    return reduce(game.play, moves, position)


@pytest.mark.parametrize("game", DISTINCT, ids=repr)
def test_every_variant_is_won_from_the_deal_and_from_along_the_way(game):
    start, moves = first_win(game)
    assert game.is_won(after(game, start, moves))
    for made in (len(moves) // 2, len(moves) - 1, len(moves)):
        position = after(game, start, moves[:made])
        found = solve(game, position, PATIENT, 3_000_000)
        assert found.verdict is Verdict.WINNABLE
        assert game.is_won(after(game, position, found.moves))


@pytest.mark.parametrize("name", GAMES)
def test_random_play_never_turns_a_loss_into_a_win(name):
    game = game_for(name)
    start, _ = first_win(game)
    positions = list(wander(game, start, random.Random(1), 60))[::6]
    verdicts = [verdict_of(game, position, 10_000) for position in positions]
    lost = itertools.dropwhile(lambda verdict: verdict is not Verdict.UNWINNABLE, verdicts)
    assert Verdict.WINNABLE not in list(lost)


@pytest.mark.parametrize("name", ["verdicts.csv", "more-verdicts.csv", "classic-verdicts.csv"])
def test_verdicts_match_outside_solvers(name):
    rows = [
        row
        for row in csv.DictReader((DATA / name).read_text().splitlines())
        if 9 <= int(row["seed"]) <= 20 and row["verdict"] in ("winnable", "unwinnable")
    ]
    compared = 0
    for row in rows:
        game = game_for(row["game"], parse_options(row["options"].split()))
        ours = verdict_of(game, game.start(row["seed"]), 100_000)
        if ours is not Verdict.UNKNOWN:
            assert ours == row["verdict"], row
            compared += 1
    assert compared > 0.8 * len(rows)


@pytest.mark.parametrize("seed", ["11982", "146692", "781948"])
def test_the_impossible_freecell_deals_are_proved_so(seed):
    game = game_for("freecell")
    assert solve(game, game.start(seed), PATIENT).verdict is Verdict.UNWINNABLE


def test_aces_up_keeps_a_card_when_only_that_wins():
    game = game_for("aces-up")
    position, kept = game.start("34"), False
    found = solve(game, position, PATIENT)
    assert found.verdict is Verdict.WINNABLE
    for move in found.moves:
        kept |= move is Turn.DRAW and bool(game.card_plays(position, game.sources, ["x"]))
        position = game.play(position, move)
    assert kept


@pytest.mark.parametrize(
    ("name", "states", "least"),
    [
        ("freecell", 1000, 19),
        ("forty-thieves", 30_000, 4),
        ("spider suits=4", 20_000, 7),
        ("spiderette", 10_000, 9),
        ("florentine", 20_000, 12),
        ("scorpion", 2000, 17),
        ("fan", 5000, 17),
        ("calculation", 20_000, 12),
        ("gaps", 20_000, 12),
    ],
)
def test_so_few_states_decide_so_many_of_twenty_deals(name, states, least):
    game = variant(name)
    verdicts = [verdict_of(game, game.start(str(seed)), states) for seed in range(1, 21)]
    assert 20 - verdicts.count(Verdict.UNKNOWN) >= least


def test_a_search_cut_short_says_unknown():
    game = game_for("freecell")
    found = solve(game, game.start("11982"), PATIENT, max_states=2000)
    assert (found.verdict, found.moves) == (Verdict.UNKNOWN, ())


def test_a_full_table_says_unknown(monkeypatch):
    monkeypatch.setattr("app.solver.complete.NODE_BYTES", 100_000)
    monkeypatch.setattr("app.solver.engine.search._WIDTHS", ())
    game = game_for("freecell")
    assert solve(game, game.start("11982"), PATIENT).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize(
    ("name", "seed"), [("forty-thieves", "1002"), ("aces-up", "59"), ("canfield", "150")]
)
def test_the_search_stops_when_its_clock_says_so(name, seed):
    game, ticks = game_for(name), itertools.count()
    found = solve(game, game.start(seed), 1.0, clock=lambda: next(ticks) / 50)
    assert found.verdict is Verdict.UNKNOWN
    assert 0.9 < found.seconds < 1.2


@pytest.mark.parametrize("name", GAMES)
def test_a_limit_on_states_gives_the_same_answer_each_time(name):
    game = game_for(name)
    one, other = (solve(game, game.start("3"), seconds, 5000) for seconds in (PATIENT, 1e9))
    assert one._replace(seconds=0) == other._replace(seconds=0)


def test_canfield_chooses_its_base():
    game = game_for("canfield", {"start": "choose"})
    _, moves = first_win(game)
    assert isinstance(moves[0], Transfer)
    assert moves[0].target == "f"


def test_lines_are_short_enough_to_follow():
    for name, longest in (("freecell", 110), ("klondike", 190), ("spider", 130)):
        game = game_for(name)
        for seed in "134":
            assert 0 < len(solve(game, game.start(seed), PATIENT).moves) <= longest


def test_a_kernel_is_chosen_by_the_rules_and_not_by_the_name():
    class Renamed(Klondike):
        id = "renamed"

    class Smaller(Klondike):
        def declare(self):
            return replace(super().declare(), stock=ToWaste(cards=2))

    assert module_for(Renamed({})) == module_for(game_for("klondike")) != ENGINE
    assert module_for(Smaller({})) == ENGINE
    assert module_for(game_for("black-hole")) == module_for(game_for("golf"))


def test_a_game_with_rules_of_its_own_gets_the_general_search():
    class LastCellShut(FreeCell):
        def veto(self, position, play):
            return "That cell is shut." if play.move.target == "c4" else None

    game = LastCellShut({})
    assert not is_compiled(game)
    found = solve(game, game.start("2"), PATIENT)
    assert found.verdict is Verdict.WINNABLE
    assert game.is_won(after(game, game.start("2"), found.moves))


def test_a_quick_search_spends_nothing_on_a_shorter_line():
    game = game_for("klondike")
    quick, tidy = (solve(game, game.start("3"), PATIENT, quick=quick) for quick in (True, False))
    assert game.is_won(after(game, game.start("3"), quick.moves))
    assert quick.states < tidy.states
    assert len(quick.moves) > len(tidy.moves)


def test_children_that_find_no_room_spoil_a_proof(monkeypatch):
    monkeypatch.setattr("app.solver.complete.MOST_CHILDREN", 1)
    monkeypatch.setattr("app.solver.engine.search._WIDTHS", ())
    game = game_for("freecell")
    assert solve(game, game.start("11982"), PATIENT).verdict is Verdict.UNKNOWN


def test_the_general_search_says_unknown_when_cut_short():
    game = game_for("freecell")
    found = general.search(game, game.start("11982"), Budget(PATIENT, 100))
    assert found.verdict is Verdict.UNKNOWN


def best_by_trying_everything(game, position):
    scores = (
        best_by_trying_everything(game, game.carry_out(position, play))
        for play in game.plays(position)
    )
    return max(scores, default=None) or game.score(position)


@pytest.mark.parametrize("scoring", ["american", "english"])
def test_poker_finds_the_best_arrangement(scoring):
    game = game_for("poker", {"scoring": scoring})
    for seed in range(1, 5):
        *_, position = wander(game, game.start(str(seed)), random.Random(seed), 19)
        found = solve(game, position, PATIENT, stop_at_win=False)
        best = best_by_trying_everything(game, position)
        assert game.score(after(game, position, found.moves)) == best
        assert (found.verdict is Verdict.WINNABLE) == (best >= game.pass_mark)


def test_a_finished_game_needs_no_search():
    game = game_for("poker")
    position = game.start("1")
    for place in range(25):
        position = game.play(position, parse_move(f"{position.top('s')}-t{place // 5 + 1}"))
    assert solve(game, position)[:2] == (Verdict.UNWINNABLE, ())


def test_importing_the_solver_loads_neither_numba_nor_numpy():
    code = (
        "import sys, app.solver.review, app.cli.solve; print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
