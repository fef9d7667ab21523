"""The API's Game is defined once, as a model. What is sent must be exactly that."""

import json
from dataclasses import replace

import pytest
from pydantic_core import to_json

from app.play.contest import Contest
from app.play.dealing import draft
from app.play.kinds import Kind
from app.play.presenting import present
from app.rules.autoplay import Autoplay
from app.rules.games import GAMES, game_for
from app.rules.history import History
from app.web.api.models import Game


@pytest.mark.parametrize("kind", GAMES)
def test_what_is_sent_has_the_models_fields_and_no_others(kind):
    game = draft(1, game_for(kind), "1", Autoplay.OFF)
    game.take_state(History.deal(game.rules, game.seed))
    contest = Contest("daily", Kind.DAILY, "2030-01-02", closes_at=9)
    daily = replace(game, deal_day="2030-01-02", contest=contest, ranked=True, moved_at=1)
    over = replace(daily, status="lost", ending="given_up", finished_at=10, started_at=1)
    for sent in (to_json(present(one)) for one in (game, daily, over)):
        model = Game.model_validate_json(sent, strict=True)
        assert model.model_fields_set == Game.model_fields.keys()
        assert model.model_dump(mode="json", exclude_unset=True) == json.loads(sent)
