"""The search that every kernel shares: a beam search that forgets nothing.

A kernel gives each state a stage (most often its depth) and a cost. A sweep expands the cheapest
few states of each stage in turn, so the first sweep is a narrow beam and finds short lines.
Later sweeps widen and take up what was passed over, until no state is left: that is a proof.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from app.solver.budget import Budget
from app.solver.kernels.frontier import COST, COSTS, LABELS, STAGES, Nodes, admit, rehash, take
from app.solver.kernels.machine import Words
from app.solver.outcome import Verdict

Deal = TypeVar("Deal")
# Given the deal, a batch of parents and their stage, writes their children and says how many.
Expand = Callable[[Deal, Words, int, Words], int]

MOST_CHILDREN = 128
_WIDEST_BEAM = 256
_STATES_PER_WIDENING = 4000
# With the table (80 MB while it last grows) and numba itself, a process stays under 500 MB.
NODE_BYTES = 176 << 20
_FIRST_SLOTS, _MOST_SLOTS = 1 << 13, 1 << 23


class Step(NamedTuple):
    """What a kernel did, in its own code, and the state that this gave."""

    code: int
    state: list[int]


class Path(NamedTuple):
    verdict: Verdict
    steps: Sequence[Step] = ()


def explore(
    expand: Expand[Deal],
    deal: Deal,
    start: Sequence[int],
    budget: Budget,
    *,
    beam: int = 8,
    visits: int = 1,
) -> Path:
    """Search from `start`. At each stage a sweep takes `visits` batches of `beam` or more."""
    width = len(start)
    # Pages that are never touched take no memory.
    room = min(NODE_BYTES // (8 * width + 11), _MOST_SLOTS * 3 // 4)
    limit = budget.allowance(room)
    nodes = _empty_nodes(max(limit, 0) + _WIDEST_BEAM * MOST_CHILDREN + 2, width)
    table = np.zeros(_FIRST_SLOTS, np.int64)
    batch = np.zeros(_WIDEST_BEAM, np.int64)
    parents = np.empty((_WIDEST_BEAM, width), np.int64)
    children = np.empty((_WIDEST_BEAM * MOST_CHILDREN, width + LABELS), np.int64)
    children[0] = 0
    children[0, COST], children[0, :width] = 1, start
    size, won = admit(nodes, 0, table, batch, children, 1)
    stage = turns = 0
    verdict = Verdict.UNKNOWN
    while not won and size < limit and not budget.is_late:
        widened = min(beam + size // _STATES_PER_WIDENING, _WIDEST_BEAM)
        stage, count = take(nodes, stage, widened, batch, parents)
        if not count:
            verdict = Verdict.UNWINNABLE
            break
        count = expand(deal, parents[:count], stage, children)
        while 2 * (size + count) > len(table) < _MOST_SLOTS:
            smaller, table = table, np.zeros(4 * len(table), np.int64)
            rehash(smaller, table)
        size, won = admit(nodes, size, table, batch, children, count)
        turns += 1
        stage += turns % visits == 0
    budget.states += size
    return Path(Verdict.WINNABLE, _steps_to(nodes, won)) if won else Path(verdict)


def _empty_nodes(size: int, width: int) -> Nodes:
    return Nodes(
        states=np.empty((size, width), np.int64),
        parents=np.empty(size, np.int32),
        steps=np.empty(size, np.int16),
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
