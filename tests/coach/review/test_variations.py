"""Trying moves in a finished game."""

import pytest

from app.db.tables import games
from tests.support.client import ok, refusal
from tests.support.reviewing import BLUNDER


def tried(client, game, version, *moves, route="variation"):
    return client.post(f"/games/{game['id']}/{route}", json={"version": version, "moves": moves})


def verdict(client, game, version, *moves):
    return ok(tried(client, game, version, *moves, route="variation/verdict"))


@pytest.mark.sqlite_only
def test_an_idea_is_played_and_judged_and_no_game_is_stored(site, ann):
    game = ann.play(ann.deal("tripeaks", seed=BLUNDER.seed), *BLUNDER.moves)
    before, last = BLUNDER.version - 1, len(BLUNDER.moves)
    frame = ok(tried(ann, game, before, BLUNDER.better))
    assert (frame["move"], frame["piles"]["w"][-1]) == (BLUNDER.better, BLUNDER.better[:2])
    assert verdict(ann, game, before, BLUNDER.better) == {"verdict": "winnable", "frames": []}
    assert verdict(ann, game, before)["verdict"] == "winnable"
    assert verdict(ann, game, before, *BLUNDER.moves[before:-1])["verdict"] == "unwinnable"
    assert verdict(ann, game, last)["verdict"] == "unwinnable"
    assert len(site.rows(games)) == 1
    assert ann.read(f"/games/{game['id']}") == game

    refusal(tried(ann, game, 0, BLUNDER.better), 422, "illegal_move")
    refusal(tried(ann, game, 0, "undo"), 422)
    refusal(tried(ann, game, last + 1), 422, "no_such_version")
    refusal(tried(ann, game, 0, *["draw"] * 1001), 422)


@pytest.mark.sqlite_only
def test_a_given_up_game_plays_on_with_its_autoplay_and_the_win_shown_wins(ann):
    game = ann.play(ann.deal(seed=1), "draw", "resign")
    moves = []
    for frame in verdict(ann, game, 2)["frames"][1:]:
        played = ok(tried(ann, game, 2, *moves, frame["move"].split()[0]))
        assert played["move"] == frame["move"]
        moves += frame["move"].replace("*", "").split()
    assert len(moves) > len(played["move"].split())
    assert not any(cards for pile, cards in played["piles"].items() if pile[0] != "f")


def test_ideas_are_only_for_those_who_could_read_the_review(site, ann, bob):
    playing, private = ann.deal("golf", seed=1), ann.play(ann.deal("golf", seed=2), "resign")
    site.keep_winnable_ready("golf")
    daily = ann.play(ok(ann.post("/daily", json={"game": "golf"}), 201), "draw", "resign")
    for route in ("variation", "variation/verdict"):
        refusal(tried(ann, playing, 0, "draw", route=route), 409, "not_finished")
        refusal(tried(ann, daily, 0, "draw", route=route), 409, "seed_secret")
        refusal(tried(bob, private, 0, "draw", route=route), 404)
