"""Awards and monthly trophies."""

from collections import Counter
from datetime import date, timedelta

import pytest

from app import clock
from app.db.tables import awards, days_won
from app.maintenance.rebuilding import rebuild
from app.rules.games import GAMES
from app.standings.awards import AWARDS, Achievements, Win
from app.standings.trophies import DaysWon, Month
from tests.support.client import ok
from tests.support.dailies import win_golf_deals
from tests.support.pages import text_of
from tests.support.wins import win_file

PLAIN = Win("golf", "", None, undos=1, copied=False, retry=False, day=None, in_time=False, at=0)


def on_days(*numbers, in_time=True):
    days = (date(2030, 1, 20) + timedelta(days=number) for number in numbers)
    return [{"day": str(day), "in_time": in_time} for day in days]


def earned_by(wins):
    so_far = Achievements(Counter(), DaysWon(), {})
    for win in wins:
        so_far.add(PLAIN._replace(**win))
    return so_far.earned


FAMILIES = [{"game": kind.id} for kind in {kind.family: kind for kind in GAMES.values()}.values()]
DRAW_THREE, FOUR_SUITS = (
    {"game": "klondike", "options": "draw=3 passes=3"},
    {"game": "spider", "options": "suits=4"},
)
# The wins that fall just short, and the one that then earns it.
CASES = {
    "first-win": ([], {}),
    "no-undo": ([{}, {"undos": 0, "copied": True}, {"undos": 0, "game": "poker"}], {"undos": 0}),
    "hard-deal": ([{"level": "medium"}], {"level": "hard"}),
    "draw-three": ([{"game": "klondike"}, DRAW_THREE | {"game": "canfield"}], DRAW_THREE),
    "four-suit-spider": ([FOUR_SUITS | {"copied": True}, {"game": "spider"}], FOUR_SUITS),
    "every-family": (FAMILIES[1:] * 2, FAMILIES[0]),
    "first-daily": ([{}], *on_days(0)),
    "comeback": (on_days(0), on_days(1)[0] | {"retry": True}),
    "week-streak": (on_days(0, 1, 2, 3, 4, 6) + on_days(5, in_time=False), *on_days(5)),
    "month-streak": (on_days(*range(29)), *on_days(29)),
    "hundred-wins": ([{}] * 99, {}),
    "thousand-wins": ([{}] * 999, {}),
}


@pytest.mark.parametrize("award", AWARDS)
def test_what_earns_each_award(award):
    short, last = CASES[award]
    assert award not in earned_by(short)
    assert earned_by([*short, last | {"at": 5}, last | {"at": 6}])[award] == 5


def test_the_days_that_each_trophy_takes():
    trophies = [Month.of(date(2032, 2, 1), days).trophy for days in (9, 10, 19, 20, 28, 29)]
    assert trophies == [None, "bronze", "bronze", "silver", "silver", "gold"]


def test_a_result_names_only_what_it_earned_and_an_import_earns_nothing(ann, time, golf_seed):
    def new_awards(game):
        return [award["id"] for award in ann.read(f"/games/{game['id']}/result")["awards"]]

    assert ann.read("/awards") == {"awards": [], "months": []}
    assert new_awards(ok(ann.post("/records", content=win_file("golf").read_text()), 201)) == []
    assert new_awards(ann.win(ann.play(ann.deal("golf"), "draw", "undo"))) == ["first-win"]
    time.passes(clock.DAY)
    assert new_awards(ann.win(ann.deal("golf", seed=golf_seed))) == ["no-undo"]
    earned = [(award["id"], award["earned_at"][:10]) for award in ann.read("/awards")["awards"]]
    assert earned == [("first-win", "2030-01-02"), ("no-undo", "2030-01-03")]
    assert "2 of 12 earned" in text_of(ann, "/awards")


def test_a_month_is_made_up_and_a_rebuild_finds_the_same(site, ann, time):
    def new_trophy(*numbers):
        days = (date(2029, 12, number) for number in numbers)
        game_id = win_golf_deals(site.database, ann, *days)
        return ann.read(f"/games/{game_id}/result")["daily"]["new_trophy"]

    ann.register("Ann")
    assert [new_trophy(*range(1, 10)), new_trophy(10), new_trophy(10)] == [None, "bronze", None]
    assert (new_trophy(11), ann.read("/daily")["streak"]) == (None, 0)
    for _ in range(7):
        win_golf_deals(site.database, ann, clock.today())
        time.passes(clock.DAY)
    # As a game that was played offline does, it arrives after later ones.
    time.passes(-30 * clock.DAY)
    ann.win(ann.deal("golf", seed="52"))
    time.passes(30 * clock.DAY)
    answer = ann.read("/awards")
    assert answer["months"] == [
        {"month": "2030-01", "days": 7, "trophy": None},
        {"month": "2029-12", "days": 11, "trophy": "bronze"},
    ]
    earned = {award["id"]: award["earned_at"][:10] for award in answer["awards"]}
    assert (earned["first-win"], earned["week-streak"]) == ("2029-12-10", "2030-01-08")
    page = text_of(ann, "/awards")
    assert "Your shelf December 2029 Bronze trophy" in page
    assert "Win on 3 more days for the bronze trophy." in page

    kept_up = site.rows(awards), site.rows(days_won)
    with site.database.writing() as connection:
        connection.execute(awards.delete())
        rebuild(connection)
    assert (site.rows(awards), site.rows(days_won)) == kept_up
