"""Has the solver make puzzles: a few ahead of time, and more when a player has seen them all."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from app.askers import SERVER, Asker, ChargedRead
from app.coach.lessons.catalogue import LESSONS
from app.coach.puzzles.collection import Wish, add_puzzle, count_untried, game_with_theme
from app.coach.puzzles.composing import from_mistake, from_own_play
from app.coach.puzzles.mistakes import WrongMove, games_to_learn_from, keep_own_puzzles
from app.coach.puzzles.puzzle import PUZZLE_GAMES, Composed, game_to_practise
from app.coach.puzzles.starters import unused_starters
from app.coach.puzzles.tries import Try, begin_earlier, begin_next
from app.db.database import Database
from app.deals.supply import WinnableDeals
from app.errors import TryLater
from app.messages import _
from app.play.dealing import secret_seed
from app.rules.game import Game
from app.rules.games import game_for
from app.workers.pool import SolverPool

T = TypeVar("T")
# Of each game: for a choice of ratings, and the least that even a busy server keeps ready.
_UNTRIED, _RESERVE = 8, 2
_SEEDS_A_JOB, _JOB_SECONDS, _LIMIT_SECONDS = 30, 1.5, 60
# How long a player waits for the theme that they asked for, and for a new puzzle at all.
_THEME_SECONDS, _LONGEST_SEARCH_SECONDS = 8, 30
# The search that a game gets until one of its puzzles is taken: for its reserve, for one on the
# theme of each of its lessons, and for more.
_SECONDS_FOR_RESERVE, _SECONDS_FOR_THEMES, _SECONDS_FOR_MORE = 60, 20, 4
# While deals are lacking too, the reserve gets a job after each such pause.
_BUSY_PAUSE_SECONDS = 10
# Other nodes hand out puzzles too, and do not wake this one.
_LOOK_AGAIN_SECONDS = 600
_OF_LESSONS = [
    Wish(game_to_practise(lesson.game.id, lesson.theme), lesson.theme)
    for lesson in LESSONS.values()
    if lesson.theme
]


class PuzzleSupply:
    def __init__(self, database: Database, pool: SolverPool, deals: WinnableDeals) -> None:
        self._database, self._pool, self._deals = database, pool, deals
        self._taken = asyncio.Event()
        self._spent: dict[str, float] = defaultdict(float)
        # The records of the starters that this process has begun to prove.
        self._started: set[str] = set()

    async def ready(self, asker: Asker, wish: Wish, read: ChargedRead) -> Try | None:
        """The player's next puzzle, unless they have seen all that there are."""
        await self.learn_from_mistakes(asker, wish.game, read)
        return await self._begin(asker, wish)

    async def make(self, asker: Asker, wish: Wish) -> Try:
        """On another theme if it must be; failing that, one that the player has had."""
        assert asker.player is not None
        kind = wish.game
        if wish.theme and not kind:
            kind = await self._database.read(game_with_theme, wish.theme)
        # Where cards are not built, a puzzle takes a fraction of a second.
        kinds = [kind] if kind else [each for each in PUZZLE_GAMES if game_for(each).order is None]
        began, jobs = time.monotonic(), 0
        # The first job may use up the time in compiling.
        while jobs < 3 or time.monotonic() - began < _LONGEST_SEARCH_SECONDS:
            await self._compose(random.choice(kinds), asker, wish.theme)
            if attempt := await self._begin(asker, wish):
                return attempt
            is_late = time.monotonic() - began > _THEME_SECONDS
            if wish.theme and is_late and (attempt := await self._begin(asker, Wish(wish.game))):
                return attempt
            jobs += 1
        if attempt := await self._database.write(begin_earlier, asker.player, Wish(wish.game)):
            return attempt
        raise TryLater(
            "no_puzzle", _("No new puzzle turned up in time. Try again, or another game.")
        )

    async def top_up(self) -> None:
        """Look once for a puzzle, after any deals that are lacking; or wait until one is needed."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_BUSY_PAUSE_SECONDS):
                await self._deals.at_rest.wait()
        self._taken.clear()
        untried = await self._database.read(count_untried)
        low = [kind for kind in PUZZLE_GAMES if self._spent[kind] < self._effort(kind, untried)]
        if low:
            kind = min(low, key=lambda each: (untried[Wish(each)] >= _RESERVE, self._spent[each]))
            began = time.monotonic()
            try:
                await self._compose(kind)
            finally:
                self._spent[kind] += min(time.monotonic() - began, _JOB_SECONDS)
        elif self._deals.at_rest.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                    await self._taken.wait()

    async def learn_from_mistakes(self, asker: Asker, kind: str | None, read: ChargedRead) -> None:
        """Make puzzles of the player's latest reviewed losses, each of which is tried once."""
        assert asker.player is not None
        for game, wrong in await read(games_to_learn_from, asker.player, kind):
            composed = await self._compose_from(game.rules, wrong, asker) if wrong else None
            await self._database.write(keep_own_puzzles, game, [composed] if composed else [])

    def _effort(self, kind: str, untried: Counter[Wish]) -> float:
        if untried[Wish(kind)] < _RESERVE:
            return _SECONDS_FOR_RESERVE
        if not self._deals.at_rest.is_set():
            return 0
        if not all(untried[wish] for wish in _OF_LESSONS if wish.game == kind):
            return _SECONDS_FOR_THEMES
        return _SECONDS_FOR_MORE if untried[Wish(kind)] < _UNTRIED else 0

    async def _begin(self, asker: Asker, wish: Wish) -> Try | None:
        assert asker.player is not None
        if attempt := await self._database.write(begin_next, asker.player, wish):
            self._spent[attempt.stored.rules.id] = 0
            self._taken.set()
        return attempt

    async def _compose(self, kind: str, asker: Asker = SERVER, theme: str | None = None) -> None:
        """A starter while there is one, on this theme if possible."""
        unused = await self._database.read(unused_starters, kind)
        unused = [each for each in unused if each.wrong.record not in self._started]
        if starter := max(unused, key=lambda each: each.theme == theme, default=None):
            self._started.add(starter.wrong.record)
            game = starter.game
            composed = await self._compose_from(game, starter.wrong, asker)
        else:
            game, seeds = game_for(kind), [secret_seed() for _ in range(_SEEDS_A_JOB)]
            composed = await self._run(asker, from_own_play, game, seeds)
        if composed:
            await self._database.write(add_puzzle, game, composed)

    async def _compose_from(self, game: Game, wrong: WrongMove, asker: Asker) -> Composed | None:
        puzzle = await self._run(asker, from_mistake, game, wrong.position, wrong.move)
        return Composed(puzzle, wrong.record) if puzzle else None

    async def _run(self, asker: Asker, job: Callable[..., T], game: Game, *arguments: object) -> T:
        return await self._pool.run(
            job,
            game,
            *arguments,
            _JOB_SECONDS,
            limit=_LIMIT_SECONDS,
            background=asker == SERVER,
            asker=asker,
        )
