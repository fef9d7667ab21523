"""Has the solver make puzzles: a few ahead of time, and more when a player has seen them all."""

import asyncio
import random
import time
from collections import defaultdict
from contextlib import suppress

from app.askers import SERVER, Asker, ChargedRead
from app.coach.puzzles.collection import add_puzzle, count_untried
from app.coach.puzzles.composing import from_mistake, from_own_play
from app.coach.puzzles.mistakes import games_to_learn_from, keep_own_puzzles
from app.coach.puzzles.puzzle import PUZZLE_GAMES, Composed
from app.coach.puzzles.tries import Try, begin_next
from app.db.database import Database
from app.deals.supply import WinnableDeals
from app.errors import TryLater
from app.play.dealing import secret_seed
from app.rules.games import game_for
from app.workers.pool import SolverPool

# Of each game, for a choice of ratings.
_UNTRIED = 8
_SEEDS_A_JOB, _JOB_SECONDS, _LIMIT_SECONDS = 30, 1.5, 60
_LONGEST_SEARCH_SECONDS = 60
# The search that a game gets until one of its puzzles is taken: for a first one, and for more.
_SECONDS_FOR_ONE, _SECONDS_FOR_MORE = 20, 4
# Other nodes hand out puzzles too, and do not wake this one.
_LOOK_AGAIN_SECONDS = 600


class PuzzleSupply:
    def __init__(self, database: Database, pool: SolverPool, deals: WinnableDeals) -> None:
        self._database, self._pool, self._deals = database, pool, deals
        self._taken = asyncio.Event()
        self._spent: dict[str, float] = defaultdict(float)

    async def ready(self, asker: Asker, kind: str | None, read: ChargedRead) -> Try | None:
        """The player's next puzzle, unless they have seen all that there are."""
        await self._learn_from_mistakes(asker, kind, read)
        return await self._begin(asker, kind)

    async def make(self, asker: Asker, kind: str | None) -> Try:
        # Where cards are not built, a puzzle takes a fraction of a second.
        quick = [each for each in PUZZLE_GAMES if game_for(each).order is None]
        give_up, jobs = time.monotonic() + _LONGEST_SEARCH_SECONDS, 0
        # The first job may use up the time in compiling.
        while jobs < 3 or time.monotonic() < give_up:
            await self._compose(kind or random.choice(quick), asker)
            if attempt := await self._begin(asker, kind):
                return attempt
            jobs += 1
        raise TryLater("no_puzzle", "No new puzzle turned up in time. Try again, or another game.")

    async def top_up(self) -> None:
        """Look once for a puzzle, when no deal is lacking; or wait until one may be needed."""
        await self._deals.at_rest.wait()
        self._taken.clear()
        untried = await self._database.read(count_untried)
        low = [
            kind
            for kind in PUZZLE_GAMES
            if untried[kind] < _UNTRIED
            and self._spent[kind] < (_SECONDS_FOR_MORE if untried[kind] else _SECONDS_FOR_ONE)
        ]
        if not low:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._taken.wait(), _LOOK_AGAIN_SECONDS)
            return
        kind, began = min(low, key=self._spent.__getitem__), time.monotonic()
        try:
            await self._compose(kind)
        finally:
            self._spent[kind] += min(time.monotonic() - began, _JOB_SECONDS)

    async def _begin(self, asker: Asker, kind: str | None) -> Try | None:
        assert asker.player is not None
        if attempt := await self._database.write(begin_next, asker.player, kind):
            self._spent[attempt.stored.rules.id] = 0
            self._taken.set()
        return attempt

    async def _compose(self, kind: str, asker: Asker = SERVER) -> None:
        game, seeds = game_for(kind), [secret_seed() for _ in range(_SEEDS_A_JOB)]
        composed = await self._pool.run(
            *(from_own_play, game, seeds, _JOB_SECONDS),
            limit=_LIMIT_SECONDS,
            background=asker == SERVER,
            asker=asker,
        )
        if composed:
            await self._database.write(add_puzzle, game, composed)

    async def _learn_from_mistakes(self, asker: Asker, kind: str | None, read: ChargedRead) -> None:
        assert asker.player is not None
        for game, slips in await read(games_to_learn_from, asker.player, kind):
            found = []
            for position, move, record in slips:
                puzzle = await self._pool.run(
                    from_mistake,
                    game.rules,
                    position,
                    move,
                    _JOB_SECONDS,
                    limit=_LIMIT_SECONDS,
                    asker=asker,
                )
                found += [Composed(puzzle, record)] if puzzle else []
            await self._database.write(keep_own_puzzles, game, found)
