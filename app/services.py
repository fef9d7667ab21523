"""The long-lived parts of one server process, and the work that they do in the background."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from app import clock
from app.accounts.passwords import Passwords
from app.admin.site_settings import TOPIC, SiteSettings, store_settings, stored_settings
from app.askers import Turns
from app.coach.puzzles.supply import PuzzleSupply
from app.coach.review.reviewer import Reviewer
from app.contests.clubs.deals import ClubSeeds
from app.contests.clubs.rounds import turn_all_rounds
from app.contests.daily.seeds import DailySeeds
from app.contests.races.room import Room, rooms_of
from app.contests.races.scheduler import RaceScheduler
from app.contests.races.settling import settle_overdue_races
from app.db import time_zones
from app.db.batching import Batcher
from app.db.database import Database
from app.db.health import HealthCheck
from app.deals.supply import WinnableDeals
from app.errors import TryLater
from app.live.hub import Hub
from app.maintenance.cleanup import clear_away
from app.maintenance.upgrading import count_earlier_wins
from app.play.moving import make_moves
from app.rules.games import GAMES, game_for
from app.settings import Settings
from app.workers.pool import SolverPool
from app.workers.warm_up import HintWarmer

_PAUSE_AFTER_FAILURE = 10
# Counted from the last hint or move: long enough for a player who is thinking.
_HINTER_IDLE_SECONDS = 120

logger = logging.getLogger(__name__)


class Services:
    # This worker's copy, so that no request has to read it.
    site_settings: SiteSettings

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.long_reads = Turns()
        self.health = HealthCheck(self.database)
        self.hub = Hub()
        self.database.on_change = self._changed
        self.moves = Batcher(self.database, make_moves)
        self.rooms: Batcher[str, Room] = Batcher(self.database, rooms_of, writes=False)
        self.passwords = Passwords()
        # Hints, bots and deals have processes to themselves, so that none waits behind a review.
        self.hinter = SolverPool(1, niceness=5, idle_seconds=_HINTER_IDLE_SECONDS)
        self.bots = SolverPool(1, niceness=5)
        self.dealers = SolverPool(settings.solvers, niceness=10)
        self.solvers = SolverPool(settings.solvers, niceness=15)
        self.pools = (self.hinter, self.bots, self.dealers, self.solvers)
        self.reviewer = Reviewer(self.database, self.solvers)
        self.winnable = WinnableDeals(self.database, self.dealers, settings.ready_deals)
        self.daily_seeds = DailySeeds(self.database, self.winnable)
        self.club_seeds = ClubSeeds(self.database, self.winnable)
        self.puzzles = PuzzleSupply(self.database, self.dealers, self.winnable)
        self.hint_warmer = HintWarmer(self.hinter, self.solvers, bool(settings.ready_deals))
        self.race_scheduler = RaceScheduler(
            self.database, self.bots, self.winnable, self.hint_warmer
        )

    def chores(self) -> list[Awaitable[None]]:
        chores: list[Awaitable[None]] = [
            _every(1, self.race_scheduler.make_rounds),
            _every(2, partial(settle_overdue_races, self.database)),
            _every(2, partial(turn_all_rounds, self.database)),
            _every(0, self._follow_site_settings),
            _every(3600, partial(clear_away, self.database)),
        ]
        if self.settings.ready_deals:
            chores += [
                _every(0, self.winnable.top_up),
                _every(0, self.puzzles.top_up),
                _every(60, self.daily_seeds.prepare),
                _every(86_400, self.daily_seeds.prepare_today),
                self._warm_up(),
            ]
        if self.database.file is None:
            # psycopg is loaded only where it is used.
            from app.live.postgres import relay_notifications

            chores.append(relay_notifications(self.database.url, self.hub))
        return chores

    async def get_ready(self) -> None:
        """A worker may start while the database is away, and must not guess the date."""
        while True:
            with suppress(TryLater):
                await self._store_flags()
                return await count_earlier_wins(self.database)
            await asyncio.sleep(1)

    async def read_site_settings(self) -> SiteSettings:
        await self.database.read(time_zones.use_stored_zones)
        self.site_settings = await self.database.read(stored_settings)
        return self.site_settings

    async def _store_flags(self) -> None:
        stored, flags = await self.read_site_settings(), self.settings
        if flags.site_name not in (None, stored.name):
            await self.database.write(store_settings, name=str(flags.site_name))
        if flags.invite_only and not stored.invite_only:
            await self.database.write(store_settings, invite_only=True)
        await self.read_site_settings()

    async def _follow_site_settings(self) -> None:
        async def load() -> tuple[SiteSettings, int]:
            # Also by the clock, for a worker that cannot hear the others.
            return await self.read_site_settings(), clock.now() + time_zones.READ_EVERY

        with self.hub.follow(TOPIC, load) as readings:
            async for _ in readings:
                pass

    async def _warm_up(self) -> None:
        """For the games that most visitors begin with. The others wait for a first table."""
        for kind in GAMES.values():
            if kind.featured:
                with suppress(TryLater):
                    await self.hint_warmer.compile(game_for(kind.id))

    def _changed(self, topics: set[str]) -> None:
        self.hub.publish(topics)
        if topics:
            self.hinter.stay()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Services]:
    services = Services(settings)
    await services.get_ready()
    tasks = [asyncio.ensure_future(chore) for chore in services.chores()]
    try:
        yield services
    finally:
        for task in tasks:
            task.cancel()
        services.reviewer.close()
        services.hint_warmer.close()
        services.race_scheduler.close()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(pool.close() for pool in services.pools))
        services.database.close()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        pause = seconds
        try:
            await chore()
        except TryLater:
            pause = min(seconds or _PAUSE_AFTER_FAILURE, _PAUSE_AFTER_FAILURE)
        except Exception:
            logger.exception("A background chore failed")
            pause = max(seconds, _PAUSE_AFTER_FAILURE)
        await asyncio.sleep(pause)
