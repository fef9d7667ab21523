"""The steps of one review, in an order that has something to show early.

Each is a short job, so that other players' reviews and verdicts get their turns in between.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from app.coach import jobs
from app.coach.lines import Line
from app.coach.luck.results import Reading, Slip
from app.coach.review.blame import with_blame
from app.coach.review.findings import Findings, Working, continuation_of, findings_of
from app.coach.review.winning_line import Stride, follow, moves_in
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.outcome import Verdict
from app.workers.jobs import Report

if TYPE_CHECKING:
    from app.solver.review import Review

# The solver's first look. Its second ends so long after the start, but gets at least the least.
_GLANCE_SECONDS, _DUE_SECONDS, _LEAST_SECONDS = 0.3, 7, 3
_SECONDS_AGAIN = 16
# Autoplay can upset a line once for each Ace.
_MENDS, _SECONDS_A_MEND = 4, 1
_FIRST_READINGS, _READINGS_A_JOB = 12, 40
# Past this many moves a chance is kept until a card turns up, or for so many moves.
_ALL_UP_TO, _THEN_EVERY = 300, 100
# How far the work is when the chances are read, and when the solver is done.
_READ, _SOLVED = 0.5, 0.9
T = TypeVar("T")
_CERTAIN = {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0}


class Runner(Protocol):
    async def __call__(
        self, job: Callable[..., Any], *arguments: object, report: Report = ...
    ) -> Any:
        """Run one of `jobs` for the game under review."""


class Offloader(Protocol):
    def __call__(self, work: Callable[..., T], /, *arguments: Any) -> Awaitable[T]:
        """Run a function off the event loop: it may go through ten thousand positions."""


class ReviewPipeline:
    def __init__(
        self,
        rules: Game,
        line: Line,
        run: Runner,
        autoplay: Autoplay = Autoplay.OFF,
        hinted: Collection[tuple[int, str | None]] = (),
        offload: Offloader = asyncio.to_thread,
    ) -> None:
        """`hinted` has the hints that were given, each with the version that it was asked at.

        One whose move is not known, as from play offline, is taken to have been followed.
        """
        self._rules, self._line, self._run = rules, line, run
        self._autoplay, self._offload = autoplay, offload
        self._positions = [station.position for station in line.stations]
        self._moves = [line.move_from(place) for place in range(len(self._positions) - 1)]
        self._hinted_places = {
            place
            for place, move in enumerate(self._moves)
            for text in (str(move), None)
            if (line.stations[place + 1].version - 1, text) in hinted
        }
        self._readings: dict[int, Reading] = {}
        self._found: Findings | None = None
        self.so_far = Working(progress=0)

    async def findings(self, earlier: Findings | None = None, again: bool = False) -> Findings:
        """The solver's `earlier` findings stand, unless it is to look `again` and decides more."""
        due, self._found = time.monotonic() + _DUE_SECONDS, earlier
        wanted = await self._offload(self._worth_reading)
        await self._read(wanted[:: len(wanted) // _FIRST_READINGS + 1], len(wanted))
        found = earlier or await self._solve(_GLANCE_SECONDS)
        rest = [place for place in wanted if place not in self._readings]
        for start in range(0, len(rest), _READINGS_A_JOB):
            await self._read(rest[start : start + _READINGS_A_JOB], len(wanted))
        # Even a decided glance is made again: it had no time to shorten its winning line.
        if (again or not earlier) and found.deal is not Verdict.UNWINNABLE:
            left = _SECONDS_AGAIN if again else max(due - time.monotonic(), _LEAST_SECONDS)
            await self._solve(left, lambda share: self._advance(_READ + share * (_SOLVED - _READ)))
            found = await self._mended(self._found or found)
        slips = await self._slips(found)
        found = found.model_copy(update={"hinted_moves": len(self._hinted_places)})
        chances = await self._offload(self._chances)
        return await self._offload(with_blame, self._rules, self._line, found, chances, slips)

    def _worth_reading(self) -> list[int]:
        """The places that need trial games. Nothing later in the line decides that."""
        unseen = [position.unseen_count() for position in self._positions]
        return [
            place
            for place, count in enumerate(unseen)
            if count
            and (place <= _ALL_UP_TO or count < unseen[place - 1] or not place % _THEN_EVERY)
            and not self._rules.is_over(self._positions[place])
        ]

    async def _read(self, places: list[int], in_all: int) -> None:
        if places:
            moves = [*self._moves, None]
            asked = [(self._positions[place], moves[place]) for place in places]
            readings: list[Reading] = await self._run(jobs.read_chances, asked)
            self._readings.update(zip(places, readings, strict=True))
            await self._show(_READ * len(self._readings) / in_all)

    async def _solve(self, seconds: float, report: Report = lambda share: None) -> Findings:
        review: Review = await self._run(jobs.judge_line, self._positions, seconds, report=report)
        found = await self._offload(findings_of, self._rules, self._line, review, self._autoplay)
        if self._found is None or found.undecided <= self._found.undecided:
            self._found = found
        await self._show(0)
        return self._found

    async def _slips(self, found: Findings) -> list[Slip]:
        line = self._line
        lost_at = None if found.losing_move is None else line.place_before(found.losing_move)

        def is_open_to_blame(place: int) -> bool:
            # Who has seen more than the position shows may well have had a reason.
            knew_more = place in line.forewarned and place != lost_at
            return not knew_more and place not in self._hinted_places

        readings = {
            place: reading
            for place, reading in self._readings.items()
            if place < len(self._moves) and is_open_to_blame(place)
        }
        if lost_at is not None and not is_open_to_blame(lost_at):
            lost_at = None
        if not readings and lost_at is None:
            return []
        slips: list[Slip] = await self._run(
            jobs.find_mistakes, self._positions, self._moves, readings, lost_at, tuple(found.win())
        )
        return slips

    def _chances(self) -> list[float | None]:
        by_place: list[float | None] = []
        for place, position in enumerate(self._positions):
            if self._rules.is_over(position):
                chance: float | None = float(self._rules.is_won(position))
            elif not position.unseen():
                version = self._line.stations[place].version
                verdict = self._found.verdicts[version] if self._found else None
                chance = _CERTAIN.get(verdict or Verdict.UNKNOWN)
            elif place in self._readings:
                chance = self._readings[place].chance
            else:
                chance = by_place[-1] if place > _ALL_UP_TO else None
            by_place.append(chance)
        return [None if at is None else by_place[at] for at in self._line.station_of_version]

    async def _show(self, progress: float) -> None:
        deal = self._found.deal if self._found else Verdict.UNKNOWN
        chances = await self._offload(self._chances)
        self.so_far = Working(progress=self.so_far.progress, deal=deal, chances=chances)
        self._advance(progress)

    def _advance(self, progress: float) -> None:
        if progress > self.so_far.progress:
            self.so_far = self.so_far.model_copy(update={"progress": progress})

    async def _mended(self, found: Findings) -> Findings:
        """Where autoplay has upset the winning line, the solver looks for another way on."""
        shown = found.continuation
        if shown and shown.autoplay != self._autoplay:
            place = self._line.station_of_version[shown.version]
            start = self._positions[place or 0]
            if win := await self._win_with_autoplay(start, found.win()):
                found.continuation = await self._offload(
                    continuation_of, self._rules, shown.version, start, win, self._autoplay
                )
        return found

    async def _win_with_autoplay(self, start: Position, win: Sequence[Move]) -> list[Move] | None:
        kept: list[Stride] = []
        strides = follow(self._rules, start, win, self._autoplay)
        for _ in range(_MENDS):
            positions = [start, *(stride.position for stride in strides)]
            again: Review = await self._run(jobs.judge_line, positions, _SECONDS_A_MEND)
            if not again.last_winnable:
                break
            kept += strides[: again.last_winnable]
            start = kept[-1].position
            strides = follow(self._rules, start, again.winning_line, self._autoplay)
            if self._rules.is_won((kept + strides)[-1].position):
                return moves_in(kept + strides)
        return None
