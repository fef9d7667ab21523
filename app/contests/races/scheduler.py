"""A server's part in races that run by themselves: finding their deals, and planning bots' moves.

All that it does is stored, and any server picks up what another has dropped.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from app import clock
from app.askers import SERVER, Asker
from app.contests.races.bots.plans import claim, still_unplanned, store_plan, unplanned_games
from app.contests.races.bots.playing import play_game
from app.contests.races.bots.seating import strength_for
from app.contests.races.bots.strength import Strength
from app.contests.races.matchmaking import (
    gathered_races,
    keep_deal,
    start_quick_race,
    still_waiting,
)
from app.contests.races.room import Room
from app.db.database import Database
from app.deals.supply import WinnableDeals
from app.errors import TryLater
from app.rules.game import Game
from app.workers.pool import SolverPool
from app.workers.warm_up import HintWarmer

Key = TypeVar("Key", str, int)
# A deal that is ready is stored before the answer. One that is not gets looked for meanwhile.
_READY_DEAL_SECONDS = 0.5
_PLANNING_SECONDS = 60
_LONG_QUEUE = 4

logger = logging.getLogger(__name__)


class RaceScheduler:
    def __init__(
        self, database: Database, pool: SolverPool, deals: WinnableDeals, warmer: HintWarmer
    ) -> None:
        self._database, self._pool, self._deals, self._warmer = database, pool, deals, warmer
        # By what each prepares: a race's id, a bot's game number, or the rules to compile.
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        # A bot plays any other game without compiled code, rather than keep its race waiting.
        self._compiled: set[Game] = set()

    async def prepare(self, room: Room, opener: Asker) -> None:
        """For a quick race that has just been opened."""

        async def find_deal() -> None:
            seed = await self._deals.take(room.rules, asker=opener)
            await self._database.write(keep_deal, room.id, seed)

        if room.seed is None:
            await asyncio.wait([self._begin(room.id, find_deal)], timeout=_READY_DEAL_SECONDS)
        host = room.racers[0].player_id
        self.expect(room.rules, await self._database.read(strength_for, host, room.game))

    async def cancel_needless_searches(self) -> None:
        """For deals of races that are empty or have begun, and plans of races that are over."""
        await self._cancel_all_but(str, still_waiting)
        await self._cancel_all_but(int, still_unplanned)

    def expect(self, rules: Game, strength: Strength) -> None:
        """A bot may soon play this game."""

        async def compile_hints() -> None:
            await self._warmer.compile(rules)
            self._compiled.add(rules)

        if strength is not Strength.BEGINNER and rules not in self._compiled:
            self._begin(rules, compile_hints)

    async def make_rounds(self) -> None:
        gathered, unplanned = await self._database.read(
            lambda connection: (gathered_races(connection), unplanned_games(connection))
        )
        for race_id in gathered:
            await self._database.write(start_quick_race, race_id)
        for number in await self._database.read(unplanned_games) if gathered else unplanned:
            self._begin(number, partial(self._plan, number))
        await self.cancel_needless_searches()

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _cancel_all_but(
        self, kind: type[Key], wanted: Callable[[Connection, set[Key]], Iterable[Key]]
    ) -> None:
        if running := {key for key in self._tasks if isinstance(key, kind)}:
            needless = running - set(await self._database.read(wanted, running))
            for key in needless & self._tasks.keys():
                self._tasks[key].cancel()

    async def _plan(self, game_number: int) -> None:
        if not (claimed := await self._database.write(claim, game_number)):
            return
        game, strength, rival = claimed
        self.expect(game.rules, strength)
        assert game.contest
        seconds = ((game.contest.closes_at or 0) - (game.contest.opens_at or 0)) // clock.SECOND
        # A plan that is late already, or has others behind it, is made the quick way.
        has_time = game.is_counting_down and self._pool.waiting < _LONG_QUEUE
        how = (game.seed, strength, has_time and game.rules in self._compiled, seconds)
        # Any server may plan, so the rival's address is not known.
        asker = Asker(SERVER.address, rival)
        plan = await self._pool.run(
            play_game, game.rules, *how, limit=_PLANNING_SECONDS, asker=asker
        )
        await self._database.write(store_plan, game, plan)

    def _begin(self, key: Hashable, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        """Unless it is under way."""

        async def run() -> None:
            try:
                with suppress(TryLater):
                    await work()
            except Exception:
                logger.exception("Preparing a race failed")

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(run())
            # Also for one that is cancelled before it has begun.
            self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        return self._tasks[key]
