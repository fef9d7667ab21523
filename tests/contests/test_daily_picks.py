"""A deal for each preset, and the three deals that a player is offered."""

import re
from html import unescape

import pytest

from app import clock
from app.contests.daily.deals import propose_seed
from app.contests.daily.variants import daily_variants
from app.rules.games import GAMES, game_for
from tests.support.client import ok, refusal
from tests.support.pages import html_of

NEWCOMERS = [game_for("klondike"), game_for("spider"), game_for("tripeaks")]


def picks(client):
    return [game_for(pick["game"], pick["options"]) for pick in client.read("/daily")["picks"]]


def play(client, times, game, **options):
    for _ in range(times):
        client.play(client.deal(game, options=options), "draw")


def fix_deals(site):
    with site.database.writing() as connection:
        for number, rules in enumerate(daily_variants(), start=1):
            propose_seed(connection, rules, clock.today(), str(number))


@pytest.mark.sqlite_only
def test_the_three_follow_what_is_played_and_change_only_at_midnight(ann, bob, time):
    ann.register("Ann")
    play(ann, 3, "golf")
    play(ann, 2, "spider", suits="2", deal="any")
    play(ann, 1, "klondike", draw="3", passes="3")
    play(bob, 4, "easthaven")
    assert picks(ann) == NEWCOMERS
    time.passes(clock.DAY)
    own = [
        game_for("golf"),
        game_for("spider", {"suits": "2"}),
        game_for("klondike", {"draw": "3"}),
    ]
    assert picks(ann) == own
    play(ann, 4, "pyramid")
    ok(bob.sign_in("Ann"))
    assert picks(ann) == own
    time.passes(clock.DAY)
    assert picks(ann) == [game_for("pyramid"), *own[:2]]


def test_the_page_shows_three_and_folds_the_others_until_they_are_begun(site, ann, time):
    def shown():
        parts = html_of(ann, "/daily").split("<summary>More deals")
        found = [re.findall(r'aria-label="([^"]*)" id="deal-', part) for part in parts]
        return [list(map(unescape, names)) for names in found]

    three, others = shown()
    assert three == ["Klondike", "Spider", "TriPeaks"]
    presets = ["Klondike, Draw 3", "Klondike, Vegas", "Spider, Two suits", "Spider, Four suits"]
    assert sorted(three + others) == sorted([kind.name for kind in GAMES.values()] + presets)
    fix_deals(site)
    ann.play(ok(ann.post("/daily", json={"game": "golf"}), 201), "draw", "resign")
    assert shown()[0] == [*three, "Golf"]
    # With no query, so that crawlers may follow it.
    assert 'href="/daily/golf"' in html_of(site.visitor(), "/daily")


@pytest.mark.sqlite_only
def test_the_next_deal_is_one_of_the_three_until_they_are_done(site, ann, time):
    fix_deals(site)
    following, played = {"next_game": "klondike", "next_options": {}}, []
    while following["next_game"]:
        body = {"game": following["next_game"], "options": following["next_options"]}
        game = ann.play(ok(ann.post("/daily", json=body), 201), "draw", "resign")
        played.append(game_for(game["game"], game["options"]))
        following = ann.read(f"/games/{game['id']}/result")["daily"]
    assert played == NEWCOMERS


def test_each_preset_has_its_own_cards_try_board_and_link(site, ann, time):
    def deal(**options):
        return ann.post("/daily", json={"game": "klondike", "options": options})

    def board(*option):
        rows = ann.read("/daily/leaderboard", game="klondike", option=option)["rows"]
        return [row["game_id"] for row in rows]

    fix_deals(site)
    one, three = ok(deal(), 201), ok(deal(draw=3), 201)
    assert (one["piles"] != three["piles"], three["options"]["draw"]) == (True, "3")
    ann.play(three, "draw", "resign")
    assert (board(), board("draw:3")) == ([], [three["id"]])
    refusal(ann.post("/daily", json={"game": "klondike", "retry": True}), 409, "no_retry")
    shared = ok(ann.ask(three, "share"))
    assert shared["text"].startswith("Patience daily Klondike (Draw 3), 2030-01-02\n")
    page = html_of(ann, shared["url"].removeprefix(site.url))
    assert 'aria-label="Try again, with hints Klondike, Draw 3"' in page
    assert [entry["game"] for entry in ann.read("/daily")["games"]] == list(GAMES)
    assert "draw=3 passes=3 scoring=vegas" in refusal(deal(passes=1), 422, "no_daily_deal")
