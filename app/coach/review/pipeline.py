"""The steps of one review, in an order that has something to show early.

Each is a short job, so that other players' reviews and verdicts get their turns in between.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from app.coach import jobs
from app.coach.lines import Line
from app.coach.luck.results import Reading, Slip
from app.coach.review.analysis import FORMAT, Analysis, StoredMistake, solved
from app.coach.review.findings import Working
from app.rules.autoplay import Autoplay
from app.rules.game import Game
from app.rules.moves import Move, parse_move
from app.solver.outcome import Verdict
from app.teaching.themes import find_theme
from app.workers.jobs import Report

if TYPE_CHECKING:
    from app.solver.review import Review

# The solver's first look. Its second ends so long after the start, but gets at least the least.
_GLANCE_SECONDS, _DUE_SECONDS, _LEAST_SECONDS = 0.3, 6, 3
_SECONDS_AGAIN = 16
# For all the wins that start with a better move.
_WINS_SECONDS = 1.5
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
        self._found: Analysis | None = None
        self.so_far = Working(progress=0)

    async def analysis(self, earlier: Analysis | None = None, again: bool = False) -> Analysis:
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
            found = await self._solve(
                left, lambda share: self._advance(_READ + share * (_SOLVED - _READ))
            )
        last_win, slips = await self._blame(found)
        rest_of_it = {
            "format": FORMAT,
            "last_win": list(map(str, last_win)),
            "mistakes": await self._offload(lambda: list(map(self._mistake, slips))),
            "chances": await self._offload(self._chances),
            "hinted_moves": len(self._hinted_places),
        }
        return found.model_copy(update=rest_of_it)

    def _worth_reading(self) -> list[int]:
        """The places that need rollouts. Nothing later in the line decides that."""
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

    async def _solve(self, seconds: float, report: Report = lambda share: None) -> Analysis:
        review: Review = await self._run(jobs.judge_line, self._positions, seconds, report=report)
        found = await self._offload(solved, self._line, review)
        if self._found is None or found.undecided <= self._found.undecided:
            self._found = found
        await self._show(0)
        return self._found

    async def _blame(self, found: Analysis) -> tuple[Sequence[Move], list[Slip]]:
        """The last win and the mistakes, each with a win that starts with its better move."""
        last = found.last_winnable(self._line)
        win: Sequence[Move] = tuple(map(parse_move, found.last_win))
        lost_at = None if found.losing_move is None else last
        if lost_at is not None and self._line.stations[last + 1].entry.automatic:
            # If the move itself keeps the win, it was autoplay that lost.
            win = (await self._wins({last: [self._moves[last]]}))[last] or win
        slips = await self._slips(lost_at, win)
        lines = {slip.place: slip.better for slip in slips if slip.place <= last}
        wins = await self._wins(lines) if lines else {}
        slips = [slip._replace(better=tuple(wins.get(slip.place) or slip.better)) for slip in slips]
        if lost_at in lines:
            win = next(slip.better for slip in slips if slip.place == lost_at)
        elif win:
            win = (await self._wins({last: win}))[last] or win
        return win, slips

    async def _wins(self, openings: Mapping[int, Sequence[Move]]) -> dict[int, Sequence[Move]]:
        asked = [(self._positions[place], opening) for place, opening in openings.items()]
        seconds = _WINS_SECONDS / max(len(asked), 2)
        wins = await self._run(jobs.find_wins, asked, self._autoplay, seconds)
        return dict(zip(openings, wins, strict=True))

    def _mistake(self, slip: Slip) -> StoredMistake:
        place, better, drop = slip
        found = find_theme(self._rules, self._positions[place], self._moves[place], better)
        return StoredMistake(
            version=self._line.stations[place + 1].version,
            better_move=str(better[0]),
            drop=drop,
            theme=found.theme.id if found else None,
            line=list(map(str, better)),
        )

    async def _slips(self, lost_at: int | None, win: Sequence[Move]) -> list[Slip]:
        def is_open_to_blame(place: int) -> bool:
            # Who has seen more than the position shows may well have had a reason.
            knew_more = place in self._line.forewarned and place != lost_at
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
            jobs.find_mistakes, self._positions, self._moves, readings, lost_at, tuple(win)
        )
        return slips

    def _chances(self) -> list[float | None]:
        by_place: list[float | None] = []
        for place, position in enumerate(self._positions):
            if self._rules.is_over(position):
                chance: float | None = float(self._rules.is_won(position))
            elif not position.has_unseen:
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
