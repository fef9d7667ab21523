import json

import numpy as np
import pytest

from app.rules.games import GAMES, game_for
from app.solver.choice import ENGINE, module_for
from app.solver.engine import weights
from app.solver.engine.costs import FEATURES
from benchmarks import tune


@pytest.mark.parametrize("path", sorted(weights.FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_every_file_of_weights_is_for_a_game_of_the_engine(path):
    assert path.stem in GAMES
    for tuned in json.loads(path.read_text()):
        game = game_for(path.stem, tuned["options"])
        assert module_for(game) == ENGINE
        assert {len(row) for row in tuned["weights"].values()} == {len(FEATURES)}
        assert weights.weights_for(game)[0, 0].tolist() == tuned["weights"]["always foot"]


def test_tuning_repeats_and_what_it_saves_is_loaded(monkeypatch, tmp_path):
    monkeypatch.setattr(tune, "FOLDER", tmp_path)
    monkeypatch.setattr(weights, "FOLDER", tmp_path)
    game, load = game_for("freecell"), weights.weights_for.__wrapped__
    assert np.array_equal(load(game), weights.default_weights(game))
    tuned = tune.tune(game, wins=8)
    assert tuned == tune.tune(game, wins=8)
    tune.save(game, tuned)
    assert not np.array_equal(load(game), weights.default_weights(game))
    assert np.array_equal(load(game_for("freecell", {"cells": "2"})), load(game))
