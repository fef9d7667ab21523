"""What a daily deal's result counts for, the same wherever it is shown; and when days turn."""

import asyncio
import re
from contextlib import closing
from datetime import date, timedelta

import pytest

from app import clock
from app.contests.daily.seeds import AHEAD, DailySeeds
from app.db.database import Database
from app.db.tables import daily_deals
from app.db.time_zones import choose_zone
from app.errors import TryLater
from app.levels import Deal
from app.rules.games import game_for
from tests.support.client import ok
from tests.support.pages import html_of, text_in, text_of
from tests.support.spiders import SIMON, SIMON_WIN, keep_simon_ready
from tests.support.wins import known_win

DAY = date(2030, 1, 2)


@pytest.fixture(autouse=True)
def _deals_are_ready(site, time):
    site.keep_winnable_ready("golf")


def daily(client, status=201, game="golf", **fields):
    return ok(client.post("/daily", json={"game": game, **fields}), status)


def shown(client):
    """Golf's result for `DAY`, in every place that shows it."""
    day, page = client.read("/daily", day=str(DAY)), html_of(client, f"/daily?day={DAY}")
    (golf,) = (entry for entry in day["games"] if entry["game"] == "golf")
    tile = re.search(r'id="deal-golf">.*?</section>', page, re.DOTALL)[0]
    return {
        "tile": text_in(re.search(r"<p>(.*?)</span>", tile)[1]),
        "note": golf["note"] in text_in(tile) if golf["note"] else False,
        "count": int(re.search(r"Won(?: today)? (\d+) of \d", text_in(page))[1]),
        "calendar": re.search(rf'id="day-{DAY}" class="(\w*)"', page)[1],
        "board": golf["board"]["you"] is not None,
        "copied": golf["result"] and golf["result"].partition("\n")[2].partition(" · ")[0],
    }


def row(*values):
    return dict(zip(("tile", "note", "count", "calendar", "board", "copied"), values, strict=True))


def test_wins_come_first_and_are_marked(site, ann, bob):
    site.keep_winnable_ready("klondike")
    *most, last = known_win("klondike")[1]
    for player in (ann, bob):
        ok(player.patch("/settings", json={"autoplay": "off"}))
    lost = bob.play(daily(bob, game="klondike"), *most, "resign")
    game = ann.play(daily(ann, game="klondike"), *most)
    # Each trip of a King off his foundation and back costs five points.
    down = next(move for move in game["legal"] if move[0] == "K" and move[:2] != last[:2])
    won = ann.play(game, *[down, f"{down[:2]}-f"] * 4, last)
    assert won["score"] < lost["score"]
    rows = bob.read("/daily/leaderboard", game="klondike")["rows"]
    assert [(row["game_id"], row["won"]) for row in rows] == [(won["id"], 1), (lost["id"], 0)]
    assert text_of(bob, "/daily/klondike").count(" Won ") == 1


@pytest.mark.sqlite_only
def test_where_moves_cost_points_the_board_goes_by_progress(site, ann, bob):
    keep_simon_ready(site)
    for player, count in ((bob, 1), (ann, 2)):
        player.play(daily(player, game=SIMON), *SIMON_WIN[:count], "resign")
    first, second = ann.read("/daily/leaderboard", game=SIMON)["rows"]
    assert first["is_you"]
    assert (first["score"] < second["score"], first["progress"] > second["progress"]) == (1, 1)
    for path in ("/daily", f"/daily/{SIMON}"):
        assert f"{first['progress']:.0%} done" in text_of(ann, path)


@pytest.mark.parametrize(
    ("minutes", "streak", "wanted"),
    [
        (-1, 1, row("Won", False, 1, "won", True, "🏆 Won")),
        (1, 1, row("Won", True, 1, "won", False, "🏆 Won (after the board closed)")),
        (15, 0, row("Won", True, 1, "unranked", False, "🏆 Won (unranked)")),
    ],
)
@pytest.mark.sqlite_only
def test_a_win_just_after_midnight_keeps_the_streak(ann, time, minutes, streak, wanted):
    midnight = clock.end_of(DAY)
    time.millis = midnight - 10 * clock.MINUTE
    game = ann.play(daily(ann), "draw", "undo")
    closing = (game["board_closes_at"], game["streak_closes_at"])
    assert closing == (midnight, midnight + 15 * clock.MINUTE)
    time.millis = midnight + minutes * clock.MINUTE
    assert bool(ann.win(game)["daily_note"]) == wanted["note"]
    assert (shown(ann), ann.read("/daily")["streak"]) == (wanted, streak)


def test_a_guests_win_is_unranked_everywhere_after_signing_in(ann, bob):
    ann.register("Ann")
    bob.win(daily(bob))
    ok(bob.sign_in("Ann"))
    assert shown(bob) == row("Won", True, 1, "unranked", False, "🏆 Won (unranked)")


@pytest.mark.sqlite_only
def test_a_give_up_counts_only_after_a_move(ann, bob):
    ann.play(daily(ann), "resign")
    bob.play(daily(bob), "draw", "resign")
    assert shown(ann) == row("Not played", True, 0, "", False, None)
    assert shown(bob) == row("Gave up", False, 0, "played", True, "🃏 Not this time")


def test_a_past_days_game_is_continued_and_leaves_its_trace(ann, time):
    time.passes(clock.DAY)
    game = ann.play(daily(ann, day=str(DAY)), "draw", "undo")
    assert (game["past_day"], game["day"], game["can_hint"]) == (str(DAY), None, True)
    assert daily(ann, 200, day=str(DAY))["id"] == game["id"]
    assert shown(ann) == row("In play", False, 0, "played", False, None)
    assert f'href="/games/{game["id"]}">Continue' in html_of(ann, f"/daily?day={DAY}")
    ann.win(ok(ann.ask(game, "restart"), 201))
    assert shown(ann) == row("Won", True, 1, "unranked", False, "🏆 Won (unranked)")
    assert daily(ann, day=str(DAY))["version"] == 0


class Search:
    """Stands in for the solver: slow, and unable to prove one game."""

    def __init__(self):
        self.asked = []

    async def kept_variants(self):
        return {game_for(kind) for kind in ("klondike", "golf", "cruel")}

    async def take_graded(self, game, background=False, asker=None):
        self.asked.append((game.id, background))
        await asyncio.sleep(0.01)
        if game.id == "cruel":
            raise TryLater("no_winnable_deal", "None turned up.")
        return Deal(str(len(self.asked)))


def test_a_class_that_asks_at_once_shares_one_search(site):
    search = Search()
    seeds = DailySeeds(site.database, search)

    async def ask(kind):
        asking = [asyncio.ensure_future(seeds.seed(game_for(kind), DAY)) for _ in range(40)]
        await asyncio.sleep(0)
        asking.pop(0).cancel()
        return await asyncio.gather(*asking, return_exceptions=True)

    assert set(site.run(ask("golf"))) == {"1"}
    for _ in range(2):
        assert {type(answer) for answer in site.run(ask("cruel"))} == {TryLater}
    assert search.asked == [("golf", False), ("cruel", False), ("cruel", False)]


def test_tomorrows_seeds_of_the_games_in_demand_are_found_ahead_and_stay_closed(site, ann, time):
    search, tomorrow = Search(), DAY + timedelta(days=1)
    seeds = DailySeeds(site.database, search)
    site.run(seeds.prepare())
    assert search.asked == []
    time.millis = clock.end_of(DAY) - AHEAD
    for _ in range(2):
        site.run(seeds.prepare())
    assert search.asked == [(kind, True) for kind in ("klondike", "golf", "cruel", "cruel")]
    stored = sorted((deal.day, deal.game) for deal in site.rows(daily_deals))
    assert stored == [(str(tomorrow), "golf"), (str(tomorrow), "klondike")]
    daily(ann, 422, day=str(tomorrow))


@pytest.fixture
def new_york(database_url):
    with closing(Database(database_url)) as database, database.writing() as connection:
        choose_zone(connection, "America/New_York")
    yield
    clock.use_zones([(0, "UTC")])


def test_days_and_weeks_turn_in_the_sites_time_zone(new_york, ann, time, golf_seed):
    hours = [(clock.end_of(day) - clock.end_of(day - timedelta(days=1))) // clock.HOUR
             for day in (date(2030, 3, 10), date(2030, 11, 3))]  # fmt: skip
    assert hours == [23, 25]
    # Sunday evening in New York is Monday in UTC.
    time.passes(4 * clock.DAY + 14 * clock.HOUR)
    game = daily(ann)
    assert game["day"] == "2030-01-06"
    assert clock.moment(game["board_closes_at"]).isoformat() == "2030-01-07T05:00:00+00:00"
    ann.play(ann.deal("golf"), "draw", "resign")
    assert len(ann.board(period="week")) == len(ann.board(period="today")) == 1
    for path in ("/daily", "/leaderboard"):
        assert "midnight New York time" in text_of(ann, path)
    assert "midnight New York time" in ann.ask(game, "restart").text
    time.passes(3 * clock.HOUR)
    assert ann.board(period="week") == ann.board(period="today") == []
