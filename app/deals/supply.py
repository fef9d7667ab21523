"""Keeps winnable deals of each level ready, so that dealing one is instant.

They are kept for the games that the lobby leads with, and for any other once it is asked for.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle
from weakref import WeakValueDictionary

from app.askers import SERVER, Asker
from app.db.database import Database
from app.deals.grading import first_graded
from app.deals.ready import Shelf, count_ready, keep_ready, take_ready_deal
from app.deals.search import first_winnable
from app.errors import TryLater, Unavailable
from app.levels import Deal, Level
from app.messages import _
from app.play.dealing import secret_seed
from app.rules.game import Game
from app.rules.games import GAMES, game_for, offered_variants
from app.workers.pool import SolverPool, check_share

# Runs one job, in the background or not.
Search = Callable[[bool], Awaitable[Deal | None]]

# Seeds in a job, and seconds for each, by how many jobs have failed. Most games yield soonest to
# many short tries, and a few only to a long one. Jobs are short, so that nobody waits long for one.
_TRIES = ((3, 0.4), (3, 0.4), (2, 1.0), (1, 3.0))
_SEEDS_TO_GRADE, _GRADING_SECONDS = 100, 0.5
_LONGEST_SEARCH_SECONDS = 60
# Fruitless search after which a shelf stays low until it is asked for, so that the server idles.
_UNASKED_SECONDS = 10
# For a level that was only offered, in a game that nobody has asked for yet.
_FIRST_WAIT_SECONDS = 3
_GIVE_WAY_SECONDS = 0.25
# Other nodes take ready deals too, and do not wake this one.
_LOOK_AGAIN_SECONDS = 60


def leading_variants() -> list[Game]:
    """The games that the lobby leads with, in its order; then their presets."""
    leading = (game for game in offered_variants() if game.featured)
    return sorted(leading, key=lambda game: (bool(game.changed_options), game.featured))


class WinnableDeals:
    def __init__(self, database: Database, pool: SolverPool, ready: int) -> None:
        self._database, self._pool, self._ready = database, pool, ready
        self._taken = asyncio.Event()
        # Set while no shelf is being topped up, for work that matters less.
        self.at_rest = asyncio.Event()
        # Once for each deal that they are waiting for.
        self._askers: list[Asker] = []
        # A class at one game queues here, and so takes turns with its other games in the pool.
        self._turns: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        # Each variant that is kept ready, with the seconds of fruitless search that it has left.
        self._effort: dict[Game, float] = dict.fromkeys(leading_variants(), _UNASKED_SECONDS)
        self._failures: Counter[Shelf] = Counter()
        # These are filled. The others hold one deal, so that a new server soon comes to rest.
        self._in_demand: set[Shelf] = {
            (game_for(kind.id), Level.EASY) for kind in GAMES.values() if kind.featured
        }

    @property
    def waiting(self) -> int:
        return len(self._askers)

    async def take(self, game: Game, background: bool = False, asker: Asker = SERVER) -> str:
        """A seed that nobody else gets. With none ready, one is looked for now.

        With `background` nobody is waiting, and the search gives way to those who are.
        """
        search = partial(self._prove, game, cycle(_TRIES), asker=asker)
        return (await self._take(game, None, search, background, asker)).seed

    async def take_graded(
        self,
        game: Game,
        level: Level | None = None,
        background: bool = False,
        asker: Asker = SERVER,
    ) -> Deal:
        """The same, with its level: the one that is named, or else any."""
        search = partial(self._grade, game, level, asker=asker)
        return await self._take(game, level, search, background, asker)

    async def ready(self, game: Game, level: Level | None = None, spare: int = 0) -> Deal | None:
        """A deal that is ready, leaving `spare` to others. It never waits for the solver."""
        try:
            return await self._database.write(take_ready_deal, game, level, spare)
        finally:
            self._note_demand(game, level)

    async def if_ready(self, game: Game, level: Level, asker: Asker = SERVER) -> Deal | None:
        """A deal that is ready. The first to play a game, who can find none, waits a moment."""
        if game in self._effort or not self._ready:
            return await self.ready(game, level)
        with suppress(TimeoutError, TryLater):
            async with asyncio.timeout(_FIRST_WAIT_SECONDS):
                return await self.take_graded(game, level, asker=asker)
        return None

    async def kept_variants(self) -> set[Game]:
        """The leading ones, and those that have been asked for."""
        await self._count()
        return set(self._effort)

    async def top_up(self) -> None:
        """Look once for a deal for the lowest shelf; or if none is low, wait until one may be."""
        self._taken.clear()
        counts = await self._count()
        kept = [(game, level) for level in Level for game, left in self._effort.items() if left > 0]
        low = [shelf for shelf in kept if counts[shelf] < self._size_of(shelf)]
        if low:
            self.at_rest.clear()
            # Of two that are equally low, somebody is likelier to want the one in demand.
            low.sort(key=lambda shelf: shelf not in self._in_demand)
            await self._add_one(*min(low, key=lambda shelf: counts[shelf] + self._failures[shelf]))
        else:
            self.at_rest.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                    await self._taken.wait()

    async def _count(self) -> Counter[Shelf]:
        counts = await self._database.read(count_ready)
        # What was asked for before a restart, or on another node, shows by what is left of it.
        for game in (shelf[0] for shelf in counts):
            self._effort.setdefault(game, _UNASKED_SECONDS)
        return counts

    def _size_of(self, shelf: Shelf) -> int:
        return self._ready if shelf in self._in_demand else min(self._ready, 1)

    def _note_demand(self, game: Game, level: Level | None) -> None:
        self._effort[game] = _LONGEST_SEARCH_SECONDS
        self._in_demand.update((game, each) for each in ([level] if level else Level))
        self._taken.set()

    async def _add_one(self, game: Game, level: Level) -> None:
        await self._give_way()
        began = time.monotonic()
        try:
            deal = await self._grade(game, level, background=True)
        except Unavailable:
            # Or a search that always crashes would be started for ever.
            self._effort[game] -= _UNASKED_SECONDS / 2
            raise
        if deal:
            del self._failures[game, level]
            await self._database.write(keep_ready, game, deal)
        else:
            self._failures[game, level] += 1
            # Time spent in the queue or compiling says nothing of the game.
            self._effort[game] -= min(time.monotonic() - began, 2 * _GRADING_SECONDS)

    async def _take(
        self, game: Game, level: Level | None, search: Search, background: bool, asker: Asker
    ) -> Deal:
        give_up = time.monotonic() + _LONGEST_SEARCH_SECONDS
        try:
            deal = await self._database.write(take_ready_deal, game, level)
            if not deal and background:
                deal = await self._find(search, give_up, background)
            elif not deal:
                deal = await self._find_in_turn(game, level, search, give_up, asker)
        finally:
            if background:
                self._effort[game] = max(self._effort.get(game, 0), _UNASKED_SECONDS)
                self._taken.set()
            else:
                self._note_demand(game, level)
        if deal is None:
            raise TryLater("no_winnable_deal", _why_none(level))
        return deal

    async def _find_in_turn(
        self, game: Game, level: Level | None, search: Search, give_up: float, asker: Asker
    ) -> Deal | None:
        if asker != SERVER:
            check_share(self._askers.count(asker))
        crowd = (asker.address, game, level)
        self._askers.append(asker)
        try:
            async with self._turns.setdefault(crowd, asyncio.Semaphore(self._pool.size)):
                deal = await self._database.write(take_ready_deal, game, level)
                return deal or await self._find(search, give_up, background=False)
        finally:
            self._askers.remove(asker)

    async def _find(self, search: Search, give_up: float, background: bool) -> Deal | None:
        failures = 0
        # The first job may have used up the time in compiling.
        while failures < len(_TRIES) or time.monotonic() < give_up:
            if background:
                await self._give_way()
            if deal := await search(background):
                return deal
            failures += 1
        return None

    async def _give_way(self) -> None:
        """Between two jobs of a player who is waiting, one of ours would slip in."""
        while self.waiting:
            await asyncio.sleep(_GIVE_WAY_SECONDS)

    async def _prove(
        self, game: Game, tries: Iterator[tuple[int, float]], background: bool, asker: Asker
    ) -> Deal | None:
        number, seconds = next(tries)
        seeds = [secret_seed() for _ in range(number)]
        seed = await self._pool.run(
            first_winnable, game, seeds, seconds, limit=20, background=background, asker=asker
        )
        return Deal(seed) if seed else None

    async def _grade(
        self, game: Game, level: Level | None, background: bool, asker: Asker = SERVER
    ) -> Deal | None:
        seeds = [secret_seed() for _ in range(_SEEDS_TO_GRADE)]
        wanted = [level] if level else list(Level)
        return await self._pool.run(
            first_graded,
            game,
            seeds,
            _GRADING_SECONDS,
            wanted,
            limit=60,
            background=background,
            asker=asker,
        )


def _why_none(level: Level | None) -> str:
    if level is None:
        return _("No winnable deal turned up in time. Try again.")
    return _(
        "No deal of that level turned up within a minute. "
        "They may be rare with these options, or the server busy. "
        "Try again, or choose another level."
    )
