"""Winnable deals for browsers leave the ready ones for good, and only so many."""

import pytest

from app.db.tables import winnable_deals
from app.deals.ready import keep_ready
from app.levels import Deal, Level
from app.offline import deals
from app.rules.games import game_for
from tests.support.client import ok
from tests.support.offline import OfflineGame


def make_ready(site, *seeds):
    with site.database.writing() as connection:
        for seed in seeds:
            keep_ready(connection, game_for("golf"), Deal(str(seed), Level.EASY))


def at_hand(client, held=(), visits=1):
    for _ in range(visits):
        answer = ok(client.post("/offline/deals", json={"held": list(held)}))
        held = {deal["seed"] for deal in answer["deals"]}
    return held


def ready_seeds(site):
    return {row.seed for row in site.rows(winnable_deals)}


def test_players_share_a_few_deals_that_are_never_dealt_ranked(site, ann, bob):
    for player in (ann, bob):
        player.deal("golf")
    make_ready(site, 1)
    assert at_hand(ann) == set()
    make_ready(site, *range(2, 10))
    held = at_hand(ann, visits=5)
    assert len(held) == deals.AT_HAND
    assert at_hand(bob, visits=2) == held
    assert ready_seeds(site) == set(map(str, range(1, 10))) - held

    seed = min(held)
    game = OfflineGame.of(ann, game="golf", seed=seed).upload(ann)["game"]
    assert (game["level"], game["winnable"], game["ranked"]) == ("easy", True, False)
    renewed = at_hand(ann, held - {seed})
    assert (len(renewed), renewed & held) == (deals.AT_HAND, held - {seed})


@pytest.mark.sqlite_only
def test_asking_without_end_takes_no_more_than_a_shelf(site, ann, monkeypatch):
    monkeypatch.setattr(deals, "FULL_SHELF", 4)
    make_ready(site, *range(1, 10))
    ann.deal("golf")
    for _ in range(8):
        OfflineGame.of(ann, game="golf", seed=min(at_hand(ann))).upload(ann)
    assert len(ready_seeds(site)) == 5


def test_an_upload_cannot_claim_a_level(ann):
    game = OfflineGame.of(ann).upload(ann, level="hard")["game"]
    assert (game["level"], game["winnable"]) == (None, False)
