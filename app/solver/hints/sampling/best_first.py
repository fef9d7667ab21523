"""A best-first search, through seen cards alone, for the ways to the next new card."""

from typing import NamedTuple

import numpy as np

from app.solver.hints.sampling.model import (
    cards_left,
    copy_state,
    distance,
    key_of,
    list_steps,
    make_step,
    redeals,
    shown,
)
from app.solver.hints.sampling.steps import TURNS_STOCK, Array, Model, merit_of, unrated
from app.solver.jit import Words, inner, kernel

NODE = np.dtype(
    [(name, np.int64) for name in ("parent", "step", "cost", "distance", "left", "shown")]
)
_INDEX_BITS, _DISTANCE_BITS = 20, 16


class Order(NamedTuple):
    """How a search picks its next node. A node's cost is one for each step, and more as below."""

    # The least `cost + greed * distance` is next.
    greed: int
    # Or, in a beam search, only so many nodes of each cost are expanded, the nearest first.
    width: int
    redeal_cost: int
    # Whether a step also costs what its merit lacks of 0.
    weighs_merit: bool
    # Whether the stock is turned only before the first choice. Where it comes round again, the rest
    # can as well come after.
    draws_first: bool


@kernel
def search(
    model: Model,
    states: Array,
    nodes: Array,
    scratch: tuple[Words, Words, Words],
    mode: int,
    order: Order,
) -> int:
    """Search from `states[0]` until a win or a full array, and give the number of nodes."""
    keys, heap, steps = scratch
    greed, width, redeal_cost, weighs_merit, draws_first = order
    _add(keys, key_of(model, states[0], mode))
    nodes[0].cost, nodes[0].shown, nodes[0].left = 0, 0, cards_left(model, states[0])
    size, waiting, first_choice = 1, _push(heap, 0, 0), 0
    level = expanded = 0
    while waiting:
        parent = heap[0] & (1 << _INDEX_BITS) - 1
        waiting = _pop(heap, waiting)
        level, expanded = nodes[parent].cost, expanded * (level == nodes[parent].cost) + 1
        if width and expanded > width:
            continue
        listed = list_steps(model, states[parent], steps, mode)
        for index in range(listed):
            step, state, node = unrated(steps[index]), states[size], nodes[size]
            if draws_first and step & TURNS_STOCK and parent != first_choice:
                continue
            copy_state(model, states[parent], state)
            make_step(model, state, step)
            if not _add(keys, key_of(model, state, mode)):
                continue
            redealt = redeals(model, state) - redeals(model, states[parent])
            node.parent, node.step = parent, step
            regret = max(0, -merit_of(steps[index])) if weighs_merit else 0
            node.cost = nodes[parent].cost + 1 + redeal_cost * redealt + regret
            node.distance, node.left = distance(model, state, mode), cards_left(model, state)
            node.shown = shown(model, state)
            if not node.shown:
                priority = node.cost + greed * node.distance
                if width:
                    priority = node.cost << _DISTANCE_BITS | node.distance
                waiting = _push(heap, waiting, priority << _INDEX_BITS | size)
            if listed == 1 and parent == first_choice:
                first_choice = size
            size += 1
            if size == len(nodes) or not node.left:
                return size
    return size


@inner
def _add(keys: Words, key: int) -> bool:
    """Add to a hash set whose size is a power of two. False if the key was there."""
    slot = key >> 8 & (len(keys) - 1)
    while keys[slot]:
        if keys[slot] == key:
            return False
        slot = (slot + 1) & (len(keys) - 1)
    keys[slot] = key
    return True


@inner
def _push(heap: Words, size: int, entry: int) -> int:
    at = size
    while at and heap[at - 1 >> 1] > entry:
        heap[at], at = heap[at - 1 >> 1], at - 1 >> 1
    heap[at] = entry
    return size + 1


@inner
def _pop(heap: Words, size: int) -> int:
    size -= 1
    at, child = 0, 1
    while child < size:
        child += child + 1 < size and heap[child + 1] < heap[child]
        if heap[size] <= heap[child]:
            break
        heap[at], at, child = heap[child], child, 2 * child + 1
    heap[at] = heap[size]
    return size
