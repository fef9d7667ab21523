"""The states met so far, and the queue of those not yet expanded.

A state is a row of words. Its last word is its lateness; the others are its key. Of two states
with one key, the less late must be able to do all that the later one can. Keys are compared
in full, so a hash collision costs time and never a proof.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.solver.jit import Words, count_bits, inner, kernel

STAGES, COSTS = 512, 2048
# A kernel writes each child as a row: its state, then these.
LABELS = 6
PARENT, STEP, STAGE, COST, _HASH, _SLOT = range(-LABELS, 0)
# The cost of a won state. All others cost more.
WON = 0
# A slot of the table holds the top of a key's hash above the number of its node.
_NODE_BITS, _HASH_BITS = 24, 39
_NODE_MASK = (1 << _NODE_BITS) - 1
MIXER = 0x2545F4914F6CDD1D


class Nodes(NamedTuple):
    """Numbered from 1, so that 0 is "none"."""

    states: Words
    parents: NDArray[np.int32]
    steps: NDArray[np.int32]
    outdone: NDArray[np.bool_]
    # The queue: for each stage and cost, a stack linked through `links`.
    links: NDArray[np.int32]
    heads: NDArray[np.int32]
    cheapest: Words


@inner
def label(child: Words, parent: int, step: int, stage: int, cost: int) -> None:
    child[PARENT], child[STEP], child[STAGE], child[COST] = parent, step, stage, cost


@kernel
def admit(
    nodes: Nodes, size: int, table: Words, batch: Words, children: Words, count: int
) -> tuple[int, int]:
    """Store and queue the children that are new. Gives the new size, and a won node or 0."""
    late = nodes.states.shape[1] - 1
    last_slot = len(table) - 1
    shift = _HASH_BITS - count_bits(last_slot)
    # Looking at every child's slot first lets the processor wait for many cache lines at once.
    for index in range(count):
        mixed = 0
        for word in range(late):
            mixed = (mixed ^ children[index, word]) * MIXER
            mixed ^= mixed >> 32 & 0xFFFFFFFF
        children[index, _HASH] = mixed * MIXER >> 64 - _HASH_BITS & (1 << _HASH_BITS) - 1
    for index in range(count):
        children[index, _SLOT] = table[children[index, _HASH] >> shift]
    for index in range(count):
        child = children[index]
        hashed = child[_HASH]
        slot, rival = hashed >> shift, 0
        while table[slot] and not rival:
            if table[slot] >> _NODE_BITS == hashed:
                rival = table[slot] & _NODE_MASK
                for word in range(late):
                    if nodes.states[rival, word] != child[word]:
                        rival = 0
                        break
            if not rival:
                slot = slot + 1 & last_slot
        if rival:
            if nodes.states[rival, late] <= child[late]:
                continue
            nodes.outdone[rival] = True
        size += 1
        table[slot] = hashed << _NODE_BITS | size
        for word in range(late + 1):
            nodes.states[size, word] = child[word]
        nodes.parents[size], nodes.steps[size] = batch[child[PARENT]], child[STEP]
        nodes.outdone[size] = False
        if child[COST] == WON:
            return size, size
        stage, cost = min(child[STAGE], STAGES - 1), max(0, min(child[COST], COSTS - 1))
        nodes.links[size], nodes.heads[stage, cost] = nodes.heads[stage, cost], size
        nodes.cheapest[stage] = min(nodes.cheapest[stage], cost)
    return size, 0


@kernel
def take(nodes: Nodes, stage: int, most: int, batch: Words, parents: Words) -> tuple[int, int]:
    """Unqueue the cheapest nodes of the next stage that has any. Gives that stage, and how many."""
    count = 0
    for _ in range(STAGES):
        stage %= STAGES
        cost = nodes.cheapest[stage]
        while count < most and cost < COSTS:
            node = nodes.heads[stage, cost]
            if not node:
                cost += 1
                continue
            nodes.heads[stage, cost] = nodes.links[node]
            if not nodes.outdone[node]:
                batch[count] = node
                for word in range(parents.shape[1]):
                    parents[count, word] = nodes.states[node, word]
                count += 1
        nodes.cheapest[stage] = cost
        if count:
            break
        stage += 1
    return stage, count


@kernel
def rehash(table: Words, larger: Words) -> None:
    last_slot = len(larger) - 1
    shift = _NODE_BITS + _HASH_BITS - count_bits(last_slot)
    for entry in table:
        if entry:
            slot = entry >> shift
            while larger[slot]:
                slot = slot + 1 & last_slot
            larger[slot] = entry
