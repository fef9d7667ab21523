"""Finding each day's seeds: ahead for the games in demand, or else once for all who wait."""

import logging
from datetime import date

from async_lru import alru_cache

from app import clock
from app.askers import SERVER, Asker
from app.contests.daily.deals import drawn_deals, propose_seed, stored_seed
from app.contests.daily.variants import daily_variants
from app.db.database import Database
from app.deals.supply import WinnableDeals
from app.errors import TryLater
from app.rules.game import Game

# Time enough for a slow machine to prove a deal of every game, the hardest included.
AHEAD = 2 * clock.HOUR

logger = logging.getLogger(__name__)


class DailySeeds:
    def __init__(self, database: Database, deals: WinnableDeals) -> None:
        self._database, self._deals = database, deals
        # All who wait share one search, which ends when the last of them has gone.
        self.seed = alru_cache(ttl=0, key=lambda rules, day, *_: (rules, day))(self._draw)

    async def prepare(self) -> None:
        """A chore: near midnight, fix the seeds that tomorrow still lacks."""
        day = clock.day_of(clock.now() + AHEAD)
        if day != clock.today():
            await self._fix(day)

    async def prepare_today(self) -> None:
        """A chore, for a server that was not running before midnight: its levels can then show."""
        await self._fix(clock.today())

    async def _draw(self, rules: Game, day: date, asker: Asker = SERVER) -> str:
        """By the first to ask. If two nodes draw at once, both use the one that is kept."""
        if seed := await self._database.read(stored_seed, rules, day):
            return seed
        deal = await self._deals.take_graded(rules, asker=asker)
        return await self._database.write(propose_seed, rules, day, *deal)

    async def _fix(self, day: date) -> None:
        drawn = await self._database.read(drawn_deals, day)
        lacking = await self._deals.kept_variants() - drawn.keys()
        for rules in (rules for rules in daily_variants() if rules in lacking):
            try:
                deal = await self._deals.take_graded(rules, background=True)
            except TryLater as error:
                # The other games need not wait for this one. It is tried again next time.
                logger.info("No daily deal of %s for %s yet: %s", rules, day, error)
            else:
                await self._database.write(propose_seed, rules, day, *deal)
