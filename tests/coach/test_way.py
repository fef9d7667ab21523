"""Hints that follow a proved win."""

from pathlib import Path

import pytest

from app.coach import jobs
from tests.support.client import ok, refusal

CIRCLE = (Path(__file__).parent / "hint-klondike-circle.txt").read_text()


@pytest.fixture
def asked(site, monkeypatch):
    """Each job that the solver's and the hints' pools are given, with its arguments."""
    calls = []
    for pool in (site.services.solvers, site.services.hinter):

        def noted(job, *arguments, run=pool.run, **options):
            calls.append((job, *arguments))
            return run(job, *arguments, **options)

        monkeypatch.setattr(pool, "run", noted)
    return calls


@pytest.mark.sqlite_only
def test_the_way_leads_out_of_a_dead_end_with_one_search(ann, asked):
    game = ok(ann.post("/records", content=CIRCLE), 201)
    lost = ok(ann.ask(game, "way"))
    assert (lost["move"], lost["reason"]) == (None, "No win is left from here.")

    game = ann.play(game, *["undo"] * ok(ann.ask(game, "verdict"))["undos_back"])
    asked.clear()
    while game["status"] == "playing":
        hint = ok(ann.ask(game, "way"))
        assert hint["knows_cards"]
        game = ann.play(game, hint["move"])
    assert (game["status"], game["ranked"]) == ("won", False)
    assert [job for job, *_ in asked] == [jobs.find_way]


@pytest.mark.usefixtures("golf_seed")
def test_the_way_is_not_for_a_ranked_game_and_tells_a_plain_hint_nothing(ann, asked):
    game = ann.deal("golf")
    refusal(ann.ask(game, "way"), 409, "ranked")
    assert (ann.reload(game), asked) == (game, [])

    ok(ann.ask(game, "verdict"))
    game = ann.play(game, ok(ann.ask(game, "way"))["move"])
    assert not ok(ann.ask(game, "hint"))["knows_cards"]
    job, *_, plan = asked[-1]
    assert (job, plan) == (jobs.find_hint, [])
