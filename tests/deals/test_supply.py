import asyncio
from collections import Counter
from contextlib import closing

import pytest

from app.db.database import Database
from app.db.tables import winnable_deals
from app.deals import supply
from app.deals.supply import WinnableDeals, leading_variants
from app.errors import TryLater, Unavailable
from app.levels import Deal, Level
from app.rules.games import game_for, stored_game
from tests.support import odd_jobs
from tests.support.client import ok
from tests.support.server import secret_seed_of, wait_for
from tests.support.site import hosting

GOLF, KLONDIKE = game_for("golf"), game_for("klondike")
VEGAS = game_for("klondike", {"draw": "3", "passes": "3", "scoring": "vegas"})
UNUSUAL = game_for("klondike", {"passes": "3"})


class StandInPool:
    """Proves the first seed of every job, but never one of a hopeless game or level."""

    size = 1

    def __init__(self):
        self.asked, self.hopeless, self.crashing = [], set(), set()

    async def run(self, job, game, seeds, seconds, wanted=None, *, limit, background, asker):
        self.asked.append(game)
        await asyncio.sleep(0.002)
        if game in self.crashing:
            raise Unavailable("solver_failed", "")
        if game in self.hopeless or (game, *(wanted or ())) in self.hopeless:
            return None
        return Deal(seeds[0], wanted[0]) if wanted else seeds[0]


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(supply, "_LOOK_AGAIN_SECONDS", 0)
    monkeypatch.setattr(supply, "_UNASKED_SECONDS", 0.01)
    monkeypatch.setattr(supply, "_LONGEST_SEARCH_SECONDS", 0.02)
    return StandInPool()


@pytest.fixture
def database(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        yield database


async def settled(deals, pool, database):
    """The ready deals, once topping them up no longer sets the solver going."""
    for _ in range(500):
        before = len(pool.asked)
        await asyncio.gather(deals.top_up(), return_exceptions=True)
        if len(pool.asked) == before:
            rows = await database.read(lambda c: c.execute(winnable_deals.select()).all())
            return Counter((stored_game(row.game, row.options), row.level) for row in rows)
    raise AssertionError("the solver never rests")


def levels_in(counts, game):
    return [counts[game, level] for level in Level]


def test_the_leading_games_are_kept_ready_and_others_once_asked_for(database, pool):
    async def scenario():
        deals = WinnableDeals(database, pool, 2)
        counts = await settled(deals, pool, database)
        assert pool.asked[0] == KLONDIKE
        assert {game.featured for game in pool.asked[:5]} == {1, 2, 3, 4, 5}
        assert all(game.featured for game in pool.asked)
        assert set(counts) == {(game, level) for game in leading_variants() for level in Level}
        assert levels_in(counts, KLONDIKE) == [2, 1, 1]
        assert (levels_in(counts, VEGAS), levels_in(counts, UNUSUAL)) == ([1, 1, 1], [0, 0, 0])
        assert await deals.ready(UNUSUAL, Level.HARD) is None
        assert levels_in(await settled(deals, pool, database), UNUSUAL) == [1, 1, 2]
        assert await deals.ready(UNUSUAL, Level.EASY, spare=1) is None
        assert (await deals.ready(UNUSUAL, Level.EASY)).level is Level.EASY
        restarted = WinnableDeals(database, pool, 2)
        assert await restarted.kept_variants() == {*leading_variants(), UNUSUAL}
        assert levels_in(await settled(restarted, pool, database), UNUSUAL) == [1, 1, 2]

    asyncio.run(scenario())


def test_only_the_first_to_play_a_game_waits_for_a_level_that_was_offered(database, pool):
    async def scenario():
        assert await WinnableDeals(database, pool, 0).if_ready(GOLF, Level.EASY) is None
        deals = WinnableDeals(database, pool, 1)
        assert await deals.if_ready(KLONDIKE, Level.EASY) is None
        assert (await deals.if_ready(GOLF, Level.EASY)).level is Level.EASY
        assert await deals.if_ready(GOLF, Level.EASY) is None
        assert pool.asked == [GOLF]
        pool.hopeless.add(UNUSUAL)
        assert await deals.if_ready(UNUSUAL, Level.EASY) is None

    asyncio.run(scenario())


@pytest.mark.parametrize("trouble", ["hopeless", "crashing"])
def test_a_game_that_yields_no_deal_is_left_until_it_is_asked_for(database, pool, trouble):
    async def scenario():
        deals = WinnableDeals(database, pool, 1)
        getattr(pool, trouble).add(KLONDIKE)
        counts = await settled(deals, pool, database)
        assert (levels_in(counts, KLONDIKE), levels_in(counts, VEGAS)) == ([0, 0, 0], [1, 1, 1])
        with pytest.raises(TryLater):
            await deals.take(KLONDIKE)
        getattr(pool, trouble).clear()
        assert (await settled(deals, pool, database))[KLONDIKE, Level.EASY] == 1

    asyncio.run(scenario())


def test_a_level_that_never_turns_up_is_refused_and_holds_up_no_other(database, pool, monkeypatch):
    monkeypatch.setattr(supply, "leading_variants", lambda: [GOLF])
    pool.hopeless.add((GOLF, Level.EASY))

    async def scenario():
        deals = WinnableDeals(database, pool, 1)
        with pytest.raises(TryLater, match="No deal of that level turned up"):
            await deals.take_graded(GOLF, Level.EASY)
        monkeypatch.setattr(supply, "_GRADING_SECONDS", 0.001)
        assert levels_in(await settled(deals, pool, database), GOLF) == [0, 1, 1]

    asyncio.run(scenario())


def test_a_crowd_at_one_game_all_get_deals_and_do_not_hold_up_another(database, pool):
    async def scenario():
        deals = WinnableDeals(database, pool, 0)
        return await asyncio.gather(*(deals.take(game) for game in [KLONDIKE] * 40 + [GOLF]))

    assert len(set(asyncio.run(scenario()))) == 41
    assert pool.asked.index(GOLF) < 20


def test_ready_deals_refill_in_the_background(database_url, monkeypatch):
    monkeypatch.setattr(supply, "leading_variants", lambda: [GOLF])
    monkeypatch.setattr("app.services.GAMES", {})
    monkeypatch.setattr("app.contests.daily.seeds.daily_variants", list)
    with hosting(database_url, ready_deals=1) as site:

        def full_shelves():
            seeds = {row.seed for row in site.rows(winnable_deals)}
            return seeds if len(seeds) == len(Level) else None

        before = wait_for(full_shelves, 240)
        taken = secret_seed_of(database_url, site.visitor().deal("golf", winnable=True)["id"])
        assert taken in before
        assert taken not in wait_for(full_shelves)


def test_a_deal_does_not_wait_behind_reviews_and_the_queues_are_shown(sqlite_url):
    with hosting(sqlite_url) as site:
        ann, services = site.visitor(), site.services
        for pool in (services.solvers, services.hinter):
            endless = pool.run(odd_jobs.sleep, GOLF, 600, limit=600)
            asyncio.run_coroutine_threadsafe(endless, site.loop)
        wait_for(
            lambda: ok(ann.get("/queues")) == {"hints": 1, "verdicts": 1, "reviews": 0, "deals": 0}
        )
        assert ann.deal("golf", winnable=True)["winnable"]
        assert ok(ann.get("/queues")) == {"hints": 1, "verdicts": 1, "reviews": 0, "deals": 0}
