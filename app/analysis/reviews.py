"""Reviews: worked out once, by whichever server process is asked first, and stored."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select, update

from app import clock
from app.analysis import jobs
from app.analysis.findings import Findings, findings_of
from app.analysis.lines import line_of
from app.analysis.pool import SolverPool
from app.db.database import Database
from app.db.tables import reviews
from app.db.upsert import upsert
from app.errors import Conflict, TryLater
from app.play.access import readable_game, require_public_seed
from app.play.stored import StoredGame

_SECONDS = 8
# A claim that is not renewed for this long belongs to a process that has died.
_CLAIM_LASTS = 10 * clock.SECOND
_RENEW_SECONDS = 0.5


class Working(BaseModel):
    progress: float = Field(description="From 0 to 1.")


class Reviewer:
    def __init__(self, database: Database, pool: SolverPool) -> None:
        self._database, self._pool = database, pool
        self._tasks: set[asyncio.Task[None]] = set()

    async def review(
        self, game_id: str, viewer: int | None, before_work: Callable[[], None]
    ) -> Findings | Working:
        """`before_work` may refuse; it is called only if this would set the solver going."""
        _, state = await self._database.read(_state, game_id, viewer)
        if state is not None:
            return state
        before_work()
        self._pool.check_room()
        if game := await self._database.write(_claim, game_id, viewer):
            task = asyncio.create_task(self._work(game))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return Working(progress=0)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _work(self, game: StoredGame) -> None:
        # Should this fail, the claim runs out and the next request starts again.
        with suppress(TryLater):
            line = await self._database.read_at_length(line_of, game)
            positions = [station.position for station in line.stations]
            progress = [0.0]
            solving = asyncio.create_task(
                self._pool.run(
                    jobs.judge_line,
                    *(game.rules, positions, _SECONDS),
                    limit=5 * _SECONDS,
                    report=progress.append,
                )
            )
            try:
                while not (await asyncio.wait([solving], timeout=_RENEW_SECONDS))[0]:
                    await self._database.write(_note, game, progress[-1])
            finally:
                solving.cancel()
            findings = findings_of(game.rules, line, solving.result())
            await self._database.write(_note, game, 1, findings.model_dump_json())


def _state(
    connection: Connection, game_id: str, viewer: int | None, lock: bool = False
) -> tuple[StoredGame, Findings | Working | None]:
    game = readable_game(connection, game_id, viewer, lock)
    require_public_seed(game)
    if game.playing:
        raise Conflict("not_finished", "A game is reviewed once it is finished.")
    row = connection.execute(select(reviews).filter_by(game_number=game.number)).first()
    if row and row.result:
        return game, Findings.model_validate_json(row.result)
    if row and clock.now() - row.claimed_at < _CLAIM_LASTS:
        return game, Working(progress=row.progress)
    return game, None


def _claim(connection: Connection, game_id: str, viewer: int | None) -> StoredGame | None:
    game, state = _state(connection, game_id, viewer, lock=True)
    if state is not None:
        return None
    row = {"game_number": game.number, "claimed_at": clock.now(), "progress": 0, "result": None}
    upsert(connection, reviews, [row])
    return game


def _note(
    connection: Connection, game: StoredGame, progress: float, result: str | None = None
) -> None:
    unfinished = update(reviews).filter_by(game_number=game.number, result=None)
    connection.execute(unfinished.values(claimed_at=clock.now(), progress=progress, result=result))
