"""The engine's beam search: it expands only the cheapest few states of each stage.

A stage is the moves made since the stock last turned. Turns wait in a queue of their own, until
further moves stop paying. States are told apart by a hash alone, since a beam proves nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.solver.budget import Budget
from app.solver.engine.board import DRAW, REDEAL, copy_board, count_of, source_of, target_of
from app.solver.engine.costs import ALL_PILES, AS_PARENT, UNIT, evaluate, outlook_of
from app.solver.engine.keys import read_state, write_state
from app.solver.engine.moves import is_won, safe_faces
from app.solver.engine.steps import EngineProblem, list_steps, make_step, restore
from app.solver.engine.tables import Tables
from app.solver.frontier import MIXER
from app.solver.jit import Words, highest_bit, inner, kernel, subroutine

# An entry is a cost, above the number of a parent, above a move.
_MOVE_BITS, _COST_SHIFT = 22, 44
_FIELD, _DEAREST = (1 << _MOVE_BITS) - 1, (1 << 18) - 1
_VACANT = _DEAREST << _COST_SHIFT
_MOVES, _TURNS, _BATCH = range(3)
# The numbers of all these stages' nodes fit in an entry.
WIDEST, _MOST_STAGES, _MOST_BETWEEN_TURNS = 2400, 1000, 40
# The stages without a gain after which the stock is turned or, if it cannot be, the beam gives up.
_IDLE_TO_TURN, _IDLE_TO_STOP = 3, 12


class _Nodes(NamedTuple):
    # Two heaps of entries with the dearest first, and room to sort one.
    queues: Words
    # For each of the two, how many entries it has been offered of each family, by its hash.
    families: NDArray[np.int32]
    seen: Words
    # The entry of every node that has been expanded, and the states of the latest.
    trail: Words
    states: Words


@subroutine
def _replace_dearest(heap: Words, entry: int) -> None:
    at, below = 0, 1
    while below < len(heap):
        below += below + 1 < len(heap) and heap[below + 1] > heap[below]
        if heap[below] <= entry:
            break
        heap[at], at, below = heap[below], below, 2 * below + 1
    heap[at] = entry


@inner
def _offer(nodes: _Nodes, queue: int, step: int, cost: int, hashed: int, family: int) -> bool:
    """Queue a step if it is new and cheap enough. Says whether it was."""
    bar, slot = nodes.queues[queue, 0] >> _COST_SHIFT, hashed >> 20 & len(nodes.seen) - 1
    if cost >= bar or nodes.seen[slot] == hashed:
        return False
    nodes.seen[slot] = hashed
    # Each doubling of a family costs more, so that near copies do not fill the beam.
    family = family * MIXER >> 32 & nodes.families.shape[1] - 1
    nodes.families[queue, family] += 1
    cost += 3 * UNIT // 8 * highest_bit(nodes.families[queue, family] ** 2)
    if cost < bar:
        _replace_dearest(nodes.queues[queue], max(cost, -_DEAREST) << _COST_SHIFT | step)
    return bool(cost < bar)


@inner
def _take_batch(nodes: _Nodes, queue: int) -> None:
    """Empty a queue into the batch, cheapest first. A turn drops the moves still queued."""
    batch = nodes.queues[_BATCH]
    for index in range(len(batch) - 1, -1, -1):
        batch[index] = nodes.queues[queue, 0]
        _replace_dearest(nodes.queues[queue], -_VACANT - 1)
    for emptied in range(queue + 1):
        for index in range(len(batch)):
            nodes.queues[emptied, index] = _VACANT
        for index in range(nodes.families.shape[1]):
            nodes.families[emptied, index] = 0


@inner
def _is_turn(tables: Tables, move: int) -> bool:
    """Whether a move brings new cards. A redeal that only gathers the tableau does not."""
    if count_of(move):
        return bool(source_of(move) == tables.stock and not tables.draws)
    return bool(tables.orders or not tables.packet)


@kernel
def _expand_stage(
    problem: EngineProblem, nodes: _Nodes, queue: int, node: int
) -> tuple[int, int, int, int, int]:
    """Empty a queue into nodes from `node` on, and queue their children.

    Gives the next node; the moves and the turns queued; the least cost; a step that wins, or 0.
    """
    tables, keys, costs = problem.tables[0], problem.keys[0], problem.costs[0]
    weights, tolls, parent, child, moves, sums = problem[3:]
    turn_uses = tables.columns if tables.packet else tables.dealt_to
    moved = turned = 0
    _take_batch(nodes, queue)
    for entry in nodes.queues[_BATCH]:
        if entry == _VACANT:
            break
        before, made = entry >> _MOVE_BITS & _FIELD, entry & _FIELD
        read_state(tables, keys, nodes.states[before % len(nodes.states)], parent)
        focus = make_step(tables, parent, made, safe_faces(tables, parent)) if node else 0
        write_state(tables, keys, parent, nodes.states[node % len(nodes.states)])
        copy_board(parent, child)
        safe, outlook = safe_faces(tables, parent), outlook_of(tables, parent)
        cost = evaluate(tables, costs, weights, tolls, sums, outlook, parent, parent, AS_PARENT)[0]
        nodes.trail[node] = cost << _COST_SHIFT | before << _MOVE_BITS | made
        # A move that makes things worse is only followed by one that uses a pile which it changed.
        is_worse = count_of(made) and cost > nodes.trail[before] >> _COST_SHIFT
        if not is_worse or focus & tables.foundations:
            focus = -1
        for move in moves[: list_steps(tables, parent, moves)]:
            used = 1 << source_of(move) | 1 << target_of(move) if count_of(move) else turn_uses
            if focus != -1 and not focus & used:
                continue
            changed, step = make_step(tables, child, move, safe), node << _MOVE_BITS | move
            if is_won(tables, child):
                return node + 1, moved, turned, 0, step
            ahead, piles = outlook, changed
            if changed & tables.foundations or move == REDEAL or (move == DRAW and tables.dealt_to):
                ahead, piles = outlook_of(tables, child), ALL_PILES
            cost, hashed, family = evaluate(
                tables, costs, weights, tolls, sums, ahead, child, parent, piles
            )
            is_turn = int(_is_turn(tables, move))
            if _offer(nodes, is_turn, step, cost, hashed, family):
                moved, turned = moved + 1 - is_turn, turned + is_turn
            restore(tables, parent, child, changed)
        node += 1
    return node, moved, turned, nodes.queues[_BATCH, 0] >> _COST_SHIFT, 0


class Beam:
    """One sweep from a state, whose key must keep the piles in their order."""

    def __init__(self, problem: EngineProblem, start: list[int], width: int) -> None:
        self._problem, self._width, self._win = problem, width, 0
        self._nodes = _Nodes(
            queues=np.full((3, width), _VACANT),
            families=np.zeros((2, 16 << width.bit_length()), np.int32),
            seen=np.zeros(128 << width.bit_length(), np.int64),
            trail=np.empty(_MOST_STAGES * width, np.int64),
            states=np.empty(((_MOST_BETWEEN_TURNS + 2) * width, len(start) + 1), np.int64),
        )
        self._nodes.queues[_MOVES, -1] = _VACANT - (1 << _COST_SHIFT)
        self._nodes.states[0, :-1] = start

    def stages(self, budget: Budget) -> Iterator[range]:
        """Search, and give the nodes of each stage as it is done."""
        queue, best, node, waited, idle = _MOVES, _DEAREST, 0, 0, 0
        for _ in range(_MOST_STAGES):
            first = node
            node, moved, turned, cheapest, self._win = _expand_stage(
                self._problem, self._nodes, queue, node
            )
            budget.states += moved + turned
            yield range(first, node)
            if self._win or budget.is_spent:
                return
            idle = 0 if cheapest < best or 8 * turned > self._width else idle + 1
            queue, best, waited = _MOVES, min(best, cheapest), waited + bool(waited or turned)
            if waited and (not moved or idle >= _IDLE_TO_TURN or waited == _MOST_BETWEEN_TURNS):
                queue, best, waited = _TURNS, _DEAREST, 0
            elif not moved or idle >= _IDLE_TO_STOP:
                return

    def states(self, nodes: range) -> Words:
        """Those of the latest stage."""
        return self._nodes.states.take(nodes, axis=0, mode="wrap")

    def win(self) -> list[tuple[int, int]]:
        """Each node on the way to the win, with the move made from it. Empty without a win."""
        steps, entry = [], self._win
        while move := entry & _FIELD:
            steps.append((node := entry >> _MOVE_BITS & _FIELD, move))
            entry = int(self._nodes.trail[node])
        return steps[::-1]
