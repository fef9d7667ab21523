"""Gets the hint process ready for the games that are being played."""

import asyncio
from contextlib import suppress

from app.errors import TryLater
from app.rules.game import Game
from app.workers.jobs import prepare_hints
from app.workers.pool import SolverPool

_LIMIT_SECONDS = 180


class HintWarmer:
    def __init__(self, hinter: SolverPool, compiler: SolverPool, enabled: bool) -> None:
        self._hinter, self._compiler, self._enabled = hinter, compiler, enabled
        self._compiled: set[str] = set()
        self._tasks: dict[Game, asyncio.Task[None]] = {}

    def expect(self, game: Game) -> None:
        """Somebody has sat down to this game."""
        if self._enabled and game not in self._tasks:
            task = self._tasks[game] = asyncio.create_task(self._load(game))
            task.add_done_callback(lambda _: self._tasks.pop(game))

    async def compile(self, game: Game) -> None:
        """Into the cache on disk, from another process: in its own it would hold up all hints."""
        if game.id not in self._compiled:
            await _prepare(self._compiler, game)
            self._compiled.add(game.id)

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _load(self, game: Game) -> None:
        with suppress(TryLater):
            await self.compile(game)
            await _prepare(self._hinter, game)


async def _prepare(pool: SolverPool, game: Game) -> None:
    await pool.run(prepare_hints, game, limit=_LIMIT_SECONDS, background=True)
