"""Where a game was lost: a verdict for each position along a line of play."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.game import Game
from app.rules.moves import Move
from app.rules.position import Position
from app.solver.budget import Budget
from app.solver.outcome import Verdict
from app.solver.recorder import Recorder
from app.solver.search import solve, warm_up
from app.solver.tidy import tidied

# The first look at a position gets this share of the time; each later round looks longer.
_FIRST_SHARE = 1 / 64
_GROWTH = 4
# Undecided positions that one round looks at before it gives way to a more patient one.
_UNKNOWNS_A_ROUND = 4


class Review(NamedTuple):
    verdicts: tuple[Verdict, ...]
    # The index of the last position proved winnable.
    last_winnable: int | None
    # From that position; empty if there is none, or if it is already won.
    winning_line: tuple[Move, ...]
    # From the first position; empty if no win is known.
    deal_line: tuple[Move, ...]


def review_line(
    game: Game,
    positions: Sequence[Position],
    seconds: float,
    report: Callable[[float], None] | None = None,
) -> Review:
    """Judge positions that each follow from the one before, within `seconds` in all.

    Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost,
    so it is enough to close in on the border between the two.
    """
    warm_up(game)
    border = _Border(game, positions, seconds, report or (lambda share: None))
    border.close_in()
    review = border.review()
    border.report(1.0)
    return review


class _Border:
    """Positions up to `won` are winnable, those from `lost` on are not; between lies doubt."""

    def __init__(
        self,
        game: Game,
        positions: Sequence[Position],
        seconds: float,
        report: Callable[[float], None],
    ) -> None:
        self.game, self.positions, self.seconds, self.report = game, positions, seconds, report
        self.began = time.perf_counter()
        self.won, self.lost = -1, len(positions)
        self.lines: dict[int, tuple[Move, ...]] = {}

    def seconds_left(self) -> float:
        return self.seconds - (time.perf_counter() - self.began)

    def close_in(self) -> None:
        last = len(self.positions) - 1
        if self.positions and self.game.is_won(self.positions[last]):
            self.won, self.lines[last] = last, ()
        patience = self.seconds * _FIRST_SHARE
        # Once a look has had all the time there is and stopped early, memory was the limit.
        while self.lost - self.won > 1 and self.seconds_left() > 0 and patience <= self.seconds:
            self.round(patience)
            patience *= _GROWTH

    def round(self, patience: float) -> None:
        undecided: list[int] = []
        while self.seconds_left() > 0:
            undecided = [index for index in undecided if self.won < index < self.lost]
            index = self.next_to_try(undecided)
            if index is None or len(undecided) >= _UNKNOWNS_A_ROUND:
                return
            if self.judge(index, patience) is Verdict.UNKNOWN:
                undecided.append(index)

    def next_to_try(self, undecided: list[int]) -> int | None:
        """The two ends first; then the middle of the widest gap, beside a border if possible."""
        for end in (len(self.positions) - 1, 0):
            if self.won < end < self.lost and end not in undecided:
                return end
        gaps = list(pairwise(sorted({self.won, self.lost, *undecided})))
        for candidates in ((gaps[0], gaps[-1]), gaps):
            low, high = max(candidates, key=lambda gap: gap[1] - gap[0])
            if high - low > 1:
                return (low + high) // 2
        return None

    def judge(self, index: int, patience: float) -> Verdict:
        found = solve(self.game, self.positions[index], min(patience, self.seconds_left()))
        if found.verdict is Verdict.WINNABLE:
            self.won, self.lines[index] = max(self.won, index), found.moves
        elif found.verdict is Verdict.UNWINNABLE:
            self.lost = index
        settled = 1 - (self.lost - self.won - 1).bit_length() / len(self.positions).bit_length()
        spent = 1 - self.seconds_left() / self.seconds
        self.report(min(max(settled, spent), 0.99))
        return found.verdict

    def review(self) -> Review:
        verdicts = (
            (Verdict.WINNABLE,) * (self.won + 1)
            + (Verdict.UNKNOWN,) * (self.lost - self.won - 1)
            + (Verdict.UNWINNABLE,) * (len(self.positions) - self.lost)
        )
        if self.won < 0:
            return Review(verdicts, None, (), ())
        return Review(verdicts, self.won, self.lines[self.won], self.deal_line())

    def deal_line(self) -> tuple[Move, ...]:
        if 0 not in self.lines and self.seconds_left() > 0:
            self.judge(0, self.seconds / 4)
        if 0 in self.lines:
            return self.lines[0]
        # The deal was too hard to solve outright, but the player's own moves lead to a known win.
        known = min(self.lines)
        played = _moves_through(self.game, self.positions[: known + 1])
        line = (*played, *self.lines[known])
        return tidied(self.game, self.positions[0], line, Budget(self.seconds_left()))


def _moves_through(game: Game, positions: Sequence[Position]) -> Iterator[Move]:
    for before, after in pairwise(positions):
        ways = (
            way for move in game.legal_moves(before) for way in _ways(game, before, move, after)
        )
        moves = next((moves for reached, moves in ways if reached.piles == after.piles), None)
        if moves is None:
            raise ValueError("Each position must follow from the one before it by a move.")
        yield from moves


def _ways(
    game: Game, before: Position, move: Move, after: Position
) -> Iterator[tuple[Position, list[Move]]]:
    """A move, and the cards that may have gone up by themselves after it."""
    line = Recorder(game, before)
    line.play(move)
    line.send_up(card for name in game.foundations for card in after.piles[name].cards)
    yield line.position, line.moves
    # Which foundation a twin goes to depends on the order, so autoplay's own is tried too.
    for setting in Autoplay if game.table.pack.has_twins else ():
        reached, automatic = run_autoplay(game, line.positions[1], setting)
        yield reached, [move, *automatic]
