"""The search that the engine and the kernels share: a beam search that forgets nothing.

A kernel gives each state a stage (most often its depth) and a cost. A sweep expands the cheapest
few states of each stage in turn, so the first sweep is a narrow beam and finds short lines.
Later sweeps widen and take up what was passed over, until no state is left: that is a proof.
"""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from app.solver.budget import Budget
from app.solver.frontier import COST, COSTS, LABELS, STAGES, Nodes, admit, rehash, take
from app.solver.jit import Words
from app.solver.outcome import Verdict

Problem = TypeVar("Problem")
# Given the problem, a batch of parents and their stage, writes their children and says how many:
# -1 if they found no room.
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


class CompleteSearch(Generic[Problem]):
    """At each stage a sweep takes `beam` states or more."""

    def __init__(
        self, expand: Expand[Problem], problem: Problem, start: Sequence[int], beam: int = 8
    ) -> None:
        width = len(start)
        self._expand, self.problem, self._beam = expand, problem, beam
        self._room = min(NODE_BYTES // (8 * width + _NODE_OVERHEAD), _MOST_SLOTS * 3 // 4)
        # Pages that are never touched take no memory.
        self._nodes = _empty_nodes(self._room + _LARGEST_BATCH * MOST_CHILDREN + 2, width)
        self._table = np.zeros(1, np.int64)
        self._batch = np.zeros(_LARGEST_BATCH, np.int64)
        self._parents = np.empty((_LARGEST_BATCH, width), np.int64)
        self._children = np.empty((_LARGEST_BATCH * MOST_CHILDREN, width + LABELS), np.int64)
        self._children[0] = 0
        self._children[0, COST], self._children[0, :width] = 1, start
        self._size = self._counted = self._stage = 0
        self._admit(1)

    def run(self, budget: Budget) -> Path:
        """If the budget runs out first, a later call goes on from there."""
        while self._size < self._room and not budget.is_spent:
            most = min(self._beam + self._size // _STATES_PER_WIDENING, _LARGEST_BATCH)
            stage, count = take(self._nodes, self._stage, most, self._batch, self._parents)
            if not count:
                return Path(Verdict.UNWINNABLE)
            count = self._expand(self.problem, self._parents[:count], stage, self._children)
            if count < 0:
                self._room = 0
                break
            won, self._stage = self._admit(count), stage + 1
            budget.states, self._counted = budget.states + self._size - self._counted, self._size
            if won:
                return Path(Verdict.WINNABLE, _steps_to(self._nodes, won))
        return Path(Verdict.UNKNOWN)

    def _admit(self, count: int) -> int:
        while 2 * (self._size + count) > len(self._table) < _MOST_SLOTS:
            smaller = self._table
            self._table = np.zeros(max(4 * len(smaller), _FIRST_SLOTS), np.int64)
            rehash(smaller, self._table)
        self._size, won = admit(
            self._nodes, self._size, self._table, self._batch, self._children, count
        )
        return won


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
