"""Reviews: worked out once, by whichever server process is asked first, and stored."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, select, update

from app import clock
from app.askers import Asker, ChargedRead
from app.coach.lines import line_of
from app.coach.review.analysis import FORMAT, Analysis
from app.coach.review.findings import Findings, Working
from app.coach.review.pipeline import ReviewPipeline
from app.coach.review.presenting import findings_of
from app.db.database import Database
from app.db.tables import hints, reviews
from app.db.upsert import insert_if_new
from app.errors import Conflict, TryLater
from app.messages import _
from app.play.access import readable_game, require_public_seed
from app.play.state import StoredGame
from app.players.identity import Player
from app.players.preferences import Preferences
from app.rules.autoplay import Autoplay
from app.workers.jobs import Report
from app.workers.pool import SolverPool, check_share

T = TypeVar("T")
# For one job: several times the longest that is asked for.
_LIMIT_SECONDS = 80
# A claim that is not renewed for this long belongs to a process that has died.
_CLAIM_LASTS = 10 * clock.SECOND
_RENEW_AFTER = 3 * clock.SECOND
_LOOK_SECONDS = 0.1
# Whoever wants a review keeps asking for it.
ABANDONED_AFTER = 30 * clock.SECOND


@dataclass(eq=False)
class _Request:
    game_id: str
    again: bool
    # The first to ask, who pays.
    asker: Asker
    read: ChargedRead
    # By anybody, in this process.
    last_asked_at: int


class Reviewer:
    def __init__(self, database: Database, pool: SolverPool) -> None:
        self._database, self._pool = database, pool
        self._requests: list[_Request] = []
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def waiting(self) -> int:
        return len(self._requests)

    async def review(
        self,
        game_id: str,
        asker: Asker,
        read: ChargedRead,
        before_work: Callable[[], None],
        again: bool = False,
    ) -> Analysis | Working:
        """`before_work` may refuse; it is called only if this would set the solver going.

        `again` has another, longer look at a review that was left undecided.
        """
        _, state = await self._database.read(_state, game_id, asker.player)
        if state is not None and not _needs_work(state, again):
            self._note_interest(game_id)
            return state
        if not self._note_interest(game_id):
            check_share(sum(request.asker == asker for request in self._requests))
            before_work()
            await self._begin(_Request(game_id, again, asker, read, clock.now()))
        return Working(progress=0)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _note_interest(self, game_id: str) -> bool:
        """Whether this process is at work on that game."""
        for request in self._requests:
            if request.game_id == game_id:
                request.last_asked_at = clock.now()
                return True
        return False

    async def _begin(self, request: _Request) -> None:
        self._requests.append(request)
        claim = None
        try:
            claim = await self._database.write(
                _claim, request.game_id, request.asker.player, request.again
            )
        finally:
            if claim is None:
                self._requests.remove(request)
        if claim:
            task = asyncio.create_task(self._keep_claim(request, *claim))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
            task.add_done_callback(lambda _: self._requests.remove(request))

    async def _keep_claim(
        self, request: _Request, game: StoredGame, earlier: Analysis | None
    ) -> None:
        pipeline: ReviewPipeline | None = None

        async def work() -> Analysis:
            nonlocal pipeline
            pipeline = await request.read(self._pipeline_for, game, request)
            again = request.again and bool(earlier and earlier.undecided)
            return await pipeline.analysis(earlier, again)

        # Should this fail or be abandoned, the claim runs out and the next request starts again.
        with suppress(TryLater):
            working = asyncio.create_task(work())
            noted, noted_at = Working(progress=0), clock.now()
            try:
                while not (await asyncio.wait([working], timeout=_LOOK_SECONDS))[0]:
                    if clock.now() - request.last_asked_at > ABANDONED_AFTER:
                        return
                    so_far = pipeline.so_far if pipeline else noted
                    if so_far != noted or clock.now() - noted_at >= _RENEW_AFTER:
                        noted, noted_at = so_far, clock.now()
                        await self._database.write(_renew, game, noted)
            finally:
                working.cancel()
            await self._database.write(_store, game, working.result())

    def _pipeline_for(
        self, connection: Connection, game: StoredGame, request: _Request
    ) -> ReviewPipeline:
        def offload(work: Callable[..., T], /, *arguments: Any) -> Awaitable[T]:
            return request.read(lambda _: work(*arguments))

        async def run(
            job: Callable[..., Any], *arguments: object, report: Report = lambda share: None
        ) -> Any:
            return await self._pool.run(
                job,
                game.rules,
                *arguments,
                limit=_LIMIT_SECONDS,
                background=True,
                report=report,
                asker=request.asker,
            )

        given = select(hints.c.version, hints.c.move).filter_by(game_number=game.number)
        hinted = {(row.version, row.move) for row in connection.execute(given)}
        line = line_of(connection, game)
        return ReviewPipeline(game.rules, line, run, Autoplay(game.autoplay), hinted, offload)


def reviewable_game(
    connection: Connection, game_id: str, viewer: int | None, lock: bool = False
) -> StoredGame:
    game = readable_game(connection, game_id, viewer, lock)
    require_public_seed(game)
    if game.playing:
        raise Conflict("not_finished", _("A game is reviewed once it is finished."))
    return game


def findings_for(
    connection: Connection, analysis: Analysis, game_id: str, viewer: Player | None
) -> Findings:
    game = readable_game(connection, game_id, viewer.id if viewer else None)
    line = line_of(connection, game)
    return findings_of(game.rules, line, analysis, restart_autoplay(game, viewer))


def restart_autoplay(game: StoredGame, viewer: Player | None) -> Autoplay:
    """The setting of the game that a restart would give this viewer."""
    if viewer and viewer.id == game.player_id:
        return Autoplay(game.autoplay)
    return (viewer.preferences if viewer else Preferences()).autoplay


def _needs_work(state: Analysis | Working, again: bool) -> bool:
    return isinstance(state, Analysis) and (
        state.format < FORMAT or (again and state.undecided > 0)
    )


def _state(
    connection: Connection, game_id: str, viewer: int | None, lock: bool = False
) -> tuple[StoredGame, Analysis | Working | None]:
    game = reviewable_game(connection, game_id, viewer, lock)
    row = connection.execute(select(reviews).filter_by(game_number=game.number)).first()
    if row and row.progress < 1 and clock.now() - row.claimed_at < _CLAIM_LASTS:
        return game, Working.model_validate_json(row.so_far) if row.so_far else Working(progress=0)
    return game, Analysis.model_validate_json(row.result) if row and row.result else None


def _claim(
    connection: Connection, game_id: str, viewer: int | None, again: bool
) -> tuple[StoredGame, Analysis | None] | None:
    game, state = _state(connection, game_id, viewer, lock=True)
    if isinstance(state, Working) or (state and not _needs_work(state, again)):
        return None
    claim = {"claimed_at": clock.now(), "progress": 0, "so_far": None}
    if not insert_if_new(connection, reviews, claim | {"game_number": game.number}):
        connection.execute(update(reviews).filter_by(game_number=game.number).values(claim))
    return game, state


def _renew(connection: Connection, game: StoredGame, so_far: Working) -> None:
    """A row whose progress is 1 is at rest. Work never reports that much."""
    at_work = update(reviews).filter_by(game_number=game.number).where(reviews.c.progress < 1)
    noted = {"progress": so_far.progress, "so_far": so_far.model_dump_json()}
    connection.execute(at_work.values(claimed_at=clock.now(), **noted))


def _store(connection: Connection, game: StoredGame, analysis: Analysis) -> None:
    stored = {
        "result": analysis.model_dump_json(),
        "chance": analysis.chances[0],
        "mistakes": len(analysis.mistakes),
        "hinted_moves": analysis.hinted_moves,
    }
    row = update(reviews).filter_by(game_number=game.number)
    connection.execute(row.values(progress=1, so_far=None, **stored))
