"""Rollouts: playing a sample of the unseen cards to its end, by rules of thumb."""

from typing import Any, cast

import numba
import numpy as np

from app.solver.hints.sampling.model import (
    copy_state,
    distance,
    fill_in,
    key_of,
    list_steps,
    make_step,
    shuffle,
)
from app.solver.hints.sampling.steps import (
    AS_GOOD_AS_WON,
    NO_STEP,
    ROLLOUT,
    TURNS_STOCK,
    Array,
    Model,
    below,
    next_random,
    unrated,
)
from app.solver.jit import Function, Words, kernel

DEEPEST = 400
_FARTHEST = 1023
OUTCOME = np.dtype([("distance", np.int64), ("dead_ends", np.int64)])


def _in_place(function: Function) -> Function:
    """Inlined before it is compiled, which saves compiling the whole model once more."""
    jit: Any = numba.njit
    return cast(Function, jit(function, inline="always", _nrt=False))


@_in_place
def _roll_out(
    model: Model, stack: Array, steps: Words, keys: Words, salt: int, retries: int, slips: int
) -> tuple[int, int, int]:
    """Play the likeliest steps from `stack[0]`, going back from a few dead ends.

    Gives the least distance from a win, the dead ends met and the steps made.
    """
    nearest, dead_ends, made, depth = _FARTHEST, 0, 0, 0
    is_new = is_leaf = True
    random = salt
    # As a constant, the mode would make numba compile the model a second time.
    mode: Any = np.int64(ROLLOUT)
    while depth >= 0:
        state, row = stack[depth], steps[depth]
        # The row's last cell counts the steps not yet tried.
        if is_new:
            row[-1] = list_steps(model, state, row, mode) if depth < DEEPEST else 0
            if row[-1] == AS_GOOD_AS_WON:
                return 0, dead_ends, made
            dead_ends += row[-1] == 0
        left = row[-1]
        if not left or made > 4 * retries + 2 * DEEPEST:
            if is_leaf:
                nearest = min(nearest, max(distance(model, state, mode), 1))
            if left or dead_ends > retries:
                break
            depth, is_new, is_leaf = depth - 1, False, False
            continue
        best = 0
        for index in range(1, left):
            if row[index] > row[best]:
                best = index
        if slips and left > 1:
            random = next_random(next_random(random))
            other = below(left, random)
            is_sensible = row[other] > 0 and not row[other] & TURNS_STOCK
            if is_sensible and below(100, next_random(random)) < slips:
                best = other
        step, row[best], row[-1] = row[best], row[left - 1], left - 1
        copy_state(model, state, stack[depth + 1])
        make_step(model, stack[depth + 1], unrated(step))
        made += 1
        key = key_of(model, stack[depth + 1], mode) ^ salt
        slot = key >> 8 & (len(keys) - 1)
        is_new = keys[slot] != key
        if is_new:
            keys[slot] = key
            depth, is_leaf = depth + 1, True
    return nearest, dead_ends, made


@kernel
def roll_out(
    model: Model,
    states: Array,
    last_steps: Words,
    outcomes: Array,
    scratch: tuple[Array, Words, Words],
    random: int,
    most_steps: int,
    retries: int,
    slips: int,
) -> tuple[int, int]:
    """Fill a row of `outcomes` for each sample, with a cell for each state, while the steps last.

    A state's last step is made in the sample, as it may show a card. Gives the rows filled and the
    state of the random numbers. With `slips`, in so many steps of a hundred, it is the play that
    varies from sample to sample, and the cards stay as they lie.
    """
    stack, steps, keys = scratch
    samples = spent = 0
    while samples < len(outcomes) and spent < most_steps:
        if not slips:
            random = shuffle(model, random)
        for index in range(len(states)):
            copy_state(model, states[index], stack[0])
            fill_in(model, stack[0])
            if last_steps[index] != NO_STEP:
                make_step(model, stack[0], last_steps[index])
            random = next_random(random)
            nearest, dead_ends, made = _roll_out(model, stack, steps, keys, random, retries, slips)
            spent += made + 4
            outcome = outcomes[samples, index]
            outcome.distance, outcome.dead_ends = nearest, dead_ends
        samples += 1
    return samples, random
