"""The games' files, and the command that writes them."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from app.coach.luck.calibration import FIRST_EVIDENCE
from app.rules.games import GAMES, every_variant, game_for
from app.solver import trained as files
from app.solver.engine import weights
from app.solver.player import estimate_wins, player_for
from app.solver.player.learned.player import weights_of
from app.solver.trained import FOLDER, trained
from benchmarks import train
from benchmarks.hints import lead_cell
from benchmarks.training.chances import fitted_curve


def test_every_variant_is_trained_and_no_file_is_left_over():
    assert {path.stem for path in FOLDER.glob("*.json")} == set(GAMES)
    for game in every_variant():
        bars, player = trained(game, "levels"), trained(game, "player")
        assert 0 < bars["hard"] < bars["easy"] < 1, game
        assert bool(trained(game, "chances")) == game.start("1").has_unseen, game
        if not game.table.hands:
            assert weights_of(game, player).shape == weights_of(game, None).shape, game


def test_a_curve_does_not_fall_even_where_the_games_say_that_it_should():
    evidence = np.linspace(-3, 3, 40)
    rows = np.column_stack([*[np.ones(40)] * FIRST_EVIDENCE, *[evidence] * 3])
    assert min(fitted_curve(rows, evidence < 0, 1)[FIRST_EVIDENCE:]) >= 0
    assert sum(fitted_curve(rows, evidence > 0, 1)[FIRST_EVIDENCE:]) > 2


def test_two_players_differ_only_by_the_deals_that_one_of_them_wins():
    assert lead_cell([True, True, False, False], [True, True, False, False]) == "+0.0 ± 0.0 on 4"
    assert lead_cell([True, True, True, False], [True, True, False, False]) == "+25.0 ± 25.0 on 4"


@pytest.fixture
def empty_folder(monkeypatch, tmp_path):
    def forget():
        for remembered in (trained, player_for, weights.weights_for):
            remembered.cache_clear()

    for module in (files, train):
        monkeypatch.setattr(module, "FOLDER", tmp_path)
    forget()
    yield tmp_path
    forget()


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("easthaven", "--steps 600000"),
        ("easthaven", "--layer easthaven"),
        ("spiderette", "--steps 3000000"),
    ],
)
def test_training_improves_on_the_default_and_repeats(empty_folder, monkeypatch, name, flags):
    def run(*arguments):
        assert CliRunner().invoke(train.main, [name, *arguments], catch_exceptions=False).output
        return (empty_folder / f"{name}.json").read_text()

    def worth():
        starts = map(game.start, map(str, range(1000, 1300)))
        return sum(estimate_wins(game, start, samples=2, as_dealt=True).worth for start in starts)

    game = game_for(name)
    monkeypatch.setitem(train.DEFAULT_WORK, "wins", 4)
    monkeypatch.setattr(train, "LAYER_STEPS", 4_000_000)
    before = worth()
    text = run(*flags.split(), "--deals", "20", "--games", "4", "--tune", name)
    assert set(json.loads(text)) == {"made_from", *train.PARTS}
    assert ("layer" in trained(game, "player")) == ("--layer" in flags)
    assert worth() > 1.1 * before
    assert run() == text
