"""What others see of a daily deal's result, and a deal that was put away unplayed."""

import re

import pytest

from app import clock
from tests.support.client import ok, refusal
from tests.support.pages import html_of, text_in, text_of

DAY = "2030-01-02"


@pytest.fixture(autouse=True)
def _deals_are_ready(site, time):
    site.keep_winnable_ready("golf")


def daily(client):
    return ok(client.post("/daily", json={"game": "golf"}), 201)


def test_giving_up_earns_no_medal(ann, bob):
    def medals():
        pages = (f"/daily/golf?day={DAY}", "/leaderboard?game=golf")
        return [re.findall(r'data-rank="(\d)"', html_of(ann, page)) for page in pages]

    for game in (daily(bob), bob.deal("golf")):
        bob.play(game, "draw", "resign")
    assert medals() == [[], []]
    ann.win(daily(ann))
    assert medals() == [["1"], []]


def test_a_shared_link_opens_that_deal_with_a_play_button_on_any_day(site, ann, bob, time):
    link = ok(ann.ask(ann.win(daily(ann)), "share"))["url"]
    assert link == f"{site.url}/daily/golf?day={DAY}"
    assert f'{link}" data-share' in html_of(ann, "/daily")
    for words in ("goes on this board", "This board is closed"):
        form = re.search(r'<form[^>]*"POST /api/daily".*?</form>', bob.get(link).text, re.DOTALL)[0]
        assert (text_in(form), 'aria-label="Play Golf"' in form, DAY in form) == (
            "Play",
            True,
            True,
        )
        assert words in bob.get(link).text
        time.passes(clock.DAY)


@pytest.mark.sqlite_only
def test_a_deal_given_up_before_the_first_move_can_still_be_played(ann):
    put_away = ann.play(daily(ann), "resign")
    assert put_away["seed"] is None
    assert "you can still play it" in put_away["daily_note"]
    refusal(ann.ask(put_away, "share"), 409, "not_played")
    assert "Play Golf" in text_of(ann, "/daily")
    won = ann.win(daily(ann))
    assert [row["game_id"] for row in ann.read("/daily/leaderboard", game="golf")["rows"]] == [
        won["id"]
    ]
    assert ok(ann.post("/daily", json={"game": "golf"}))["id"] == won["id"]
    assert ann.read("/daily")["calendar"] == {DAY: {"played": 1, "won": 1}}
