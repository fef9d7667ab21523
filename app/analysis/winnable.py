"""A stock of secret seeds that are proved winnable, so that dealing one is instant."""

import asyncio
import time
from contextlib import suppress

from sqlalchemy import Connection, delete, func, insert, select

from app.analysis import jobs
from app.analysis.pool import SolverPool
from app.db.database import Database
from app.db.tables import winnable_deals
from app.errors import TryLater
from app.play.dealing import secret_seed
from app.rules.game import Game
from app.rules.games import every_variant, game_for
from app.rules.options import format_options

# Short jobs, so that a player who needs the solver never waits long behind one.
_SEEDS_A_JOB = 3
_SECONDS_A_SEED = 0.4
_LONGEST_SEARCH_SECONDS = 60
# Other nodes take from the stock too, and do not wake this one.
_LOOK_AGAIN_SECONDS = 60


class WinnableDeals:
    def __init__(self, database: Database, pool: SolverPool, ready: int) -> None:
        self._database, self._pool, self._ready = database, pool, ready
        self._taken = asyncio.Event()

    async def take(self, game: Game) -> str:
        """A seed that nobody else gets. With none in stock, one is looked for now."""
        seed = await self._database.write(_take, game)
        self._taken.set()
        give_up = time.monotonic() + _LONGEST_SEARCH_SECONDS
        while seed is None:
            seed = await self._search(game, background=False)
            if seed is None and time.monotonic() > give_up:
                raise TryLater("no_winnable_deal", "No winnable deal turned up in time. Try again.")
        return seed

    async def top_up(self) -> None:
        """Add a deal to each stock that is low; or if none is, wait until one may be."""
        self._taken.clear()
        low = await self._database.read(_running_low, self._ready)
        for game in low:
            if seed := await self._search(game, background=True):
                await self._database.write(_put, game, seed)
        if not low:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._taken.wait(), _LOOK_AGAIN_SECONDS)

    async def _search(self, game: Game, background: bool) -> str | None:
        seeds = [secret_seed() for _ in range(_SEEDS_A_JOB)]
        return await self._pool.run(
            jobs.first_winnable, game, seeds, _SECONDS_A_SEED, limit=20, background=background
        )


def _variant(game: Game) -> dict[str, str]:
    return {"game": game.id, "options": format_options(game.options)}


def _take(connection: Connection, game: Game) -> str | None:
    in_stock = select(winnable_deals.c.seed).filter_by(**_variant(game))
    seed: str | None = connection.scalar(in_stock.limit(1).with_for_update(skip_locked=True))
    if seed:
        connection.execute(delete(winnable_deals).filter_by(**_variant(game), seed=seed))
    return seed


def _put(connection: Connection, game: Game, seed: str) -> None:
    connection.execute(insert(winnable_deals), _variant(game) | {"seed": seed})


def _running_low(connection: Connection, ready: int) -> list[Game]:
    """Default options first: most players and all daily deals use those."""
    variant = (winnable_deals.c.game, winnable_deals.c.options)
    rows = connection.execute(select(*variant, func.count()).group_by(*variant))
    stock = {(game, options): count for game, options, count in rows}
    low = [g for g in every_variant() if stock.get((g.id, format_options(g.options)), 0) < ready]
    return sorted(low, key=lambda game: game is not game_for(game.id))
