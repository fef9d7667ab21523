"""The search that every kernel shares: a beam search that forgets nothing.

A kernel gives each state a stage (most often its depth) and a cost. A sweep expands the cheapest
few states of each stage in turn, so the first sweep is a narrow beam and finds short lines.
Later sweeps widen and take up what was passed over, until no state is left: that is a proof.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from app.solver.budget import Budget
from app.solver.frontier import (
    COST,
    COSTS,
    LABELS,
    STAGES,
    Beam,
    Nodes,
    admit,
    queue_all,
    queue_best,
    rehash,
    take,
)
from app.solver.jit import Words
from app.solver.outcome import Verdict

Problem = TypeVar("Problem")
# Given the problem, a batch of parents and their stage, writes their children and says how many.
Expand = Callable[[Problem, Words, int, Words], int]

MOST_CHILDREN = 128
_LARGEST_BATCH = 256
_STATES_PER_WIDENING = 4000
# With the table (80 MB while it last grows) and numba itself, a process stays under 500 MB.
NODE_BYTES = 176 << 20
_NODE_OVERHEAD = 13
_FIRST_SLOTS, _MOST_SLOTS = 1 << 13, 1 << 23


class Step(NamedTuple):
    """What a kernel did, in its own code, and the state that this gave."""

    code: int
    state: list[int]


class Path(NamedTuple):
    verdict: Verdict
    steps: Sequence[Step] = ()


def complete_search(
    expand: Expand[Problem],
    problem: Problem,
    start: Sequence[int],
    budget: Budget,
    *,
    beam: int = 8,
    visits: int = 1,
) -> Path:
    """Search from `start`. At each stage a sweep takes `visits` batches of `beam` or more."""
    tree = _Tree(start, budget)
    stage = turns = 0
    while tree.may_grow:
        widened = min(beam + tree.size // _STATES_PER_WIDENING, _LARGEST_BATCH)
        stage, count = tree.take(stage, widened)
        if not count:
            return tree.finish(Verdict.UNWINNABLE)
        tree.admit(expand(problem, tree.parents[:count], stage, tree.children))
        turns += 1
        stage += turns % visits == 0
    return tree.finish(Verdict.UNKNOWN)


def beam_search(
    expand: Expand[Problem],
    problem: Problem,
    start: Sequence[int],
    budget: Budget,
    *,
    width: int,
    bars: Words,
) -> Path:
    """One sweep that expands `width` states of each stage. It can find a win, but prove no loss.

    `expand` may leave out a child that costs more than its stage's entry in `bars`. It must give
    each child a FAMILY: a large family costs more, so that near copies do not fill the beam.
    """
    bars[:] = COSTS - 1
    beam = Beam(
        bars=bars,
        room=np.full(STAGES, width),
        counts=np.zeros((STAGES, COSTS), np.int32),
        families=np.zeros(256 << width.bit_length(), np.int32),
    )
    tree = _Tree(start, budget, beam)
    # Children may stay in their parents' stage, and then compete for the rest of its room.
    stage, room, batch = 0, width, min(width // 2 + 1, _LARGEST_BATCH)
    while tree.may_grow and stage < STAGES:
        found, count = tree.take(stage, min(batch, room))
        if not count or found < stage:
            break
        stage, room = found, (room if found == stage else width) - count
        tree.admit(expand(problem, tree.parents[:count], stage, tree.children))
        if not room:
            stage, room = stage + 1, width
    return tree.finish(Verdict.UNKNOWN)


class _Tree:
    """The states of one search, and the rows through which a kernel reads and adds to them."""

    def __init__(self, start: Sequence[int], budget: Budget, beam: Beam | None = None) -> None:
        width = len(start)
        self._budget, self._beam = budget, beam
        room = min(NODE_BYTES // (8 * width + _NODE_OVERHEAD), _MOST_SLOTS * 3 // 4)
        self._limit = budget.allowance(room)
        # Pages that are never touched take no memory.
        self._nodes = _empty_nodes(max(self._limit, 0) + _LARGEST_BATCH * MOST_CHILDREN + 2, width)
        self._table = np.zeros(_FIRST_SLOTS, np.int64)
        self._batch = np.zeros(_LARGEST_BATCH, np.int64)
        self.parents = np.empty((_LARGEST_BATCH, width), np.int64)
        self.children = np.empty((_LARGEST_BATCH * MOST_CHILDREN, width + LABELS), np.int64)
        self.children[0] = 0
        self.children[0, COST], self.children[0, :width] = 1, start
        self.size = self._won = 0
        self.admit(1)

    @property
    def may_grow(self) -> bool:
        return not self._won and self.size < self._limit and not self._budget.is_late

    def take(self, stage: int, most: int) -> tuple[int, int]:
        return take(self._nodes, stage, most, self._batch, self.parents)

    def admit(self, count: int) -> None:
        while 2 * (self.size + count) > len(self._table) < _MOST_SLOTS:
            smaller, self._table = self._table, np.zeros(4 * len(self._table), np.int64)
            rehash(smaller, self._table)
        self.size, self._won = admit(
            self._nodes, self.size, self._table, self._batch, self.children, count
        )
        if self._won:
            return
        if self._beam:
            queue_best(self._nodes, self._beam, self.children, count)
        else:
            queue_all(self._nodes, self.children, count)

    def finish(self, otherwise: Verdict) -> Path:
        self._budget.states += self.size
        if self._won:
            return Path(Verdict.WINNABLE, _steps_to(self._nodes, self._won))
        return Path(otherwise)


def _empty_nodes(size: int, width: int) -> Nodes:
    return Nodes(
        states=np.empty((size, width), np.int64),
        parents=np.empty(size, np.int32),
        steps=np.empty(size, np.int32),
        outdone=np.empty(size, np.bool_),
        links=np.empty(size, np.int32),
        heads=np.zeros((STAGES, COSTS), np.int32),
        cheapest=np.full(STAGES, COSTS, np.int64),
    )


def _steps_to(nodes: Nodes, node: int) -> list[Step]:
    steps = []
    while nodes.parents[node]:
        steps.append(Step(int(nodes.steps[node]), nodes.states[node].tolist()))
        node = int(nodes.parents[node])
    return steps[::-1]


def warm_up() -> None:
    """Compile what only longer searches use."""
    rehash(np.zeros(1, np.int64), np.zeros(2, np.int64))
