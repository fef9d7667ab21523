"""Playing out samples of the unseen cards."""

from app.solver.hints.sampling.compiling import compiled, entry_point
from app.solver.hints.sampling.model import key_of, list_moves, make_move
from app.solver.hints.sampling.table import (
    MOST_MOVES,
    RUNS,
    UNLIMITED,
    Deal,
    Ints,
    Records,
    Table,
    index_faces,
)
from app.solver.kernels.machine import count_bits, lowest_bit

DEEPEST = 200


@compiled
def next_random(state: int) -> int:
    """A linear congruential step (Knuth's constants); `below` reads its high bits."""
    return state * 6364136223846793005 + 1442695040888963407


@compiled
def below(limit: int, state: int) -> int:
    return (state >> 33 & 0x7FFFFFFF) * limit >> 31


@compiled
def _shuffle(deal: Deal, unseen: int, places: Ints, state: int) -> int:
    for index in range(count_bits(unseen)):
        card = places[index] = lowest_bit(unseen)
        unseen &= unseen - 1
        state = next_random(state)
        other = places[below(index + 1, state)]
        deal.rank[card], deal.rank[other] = deal.rank[other], deal.rank[card]
        deal.suit[card], deal.suit[other] = deal.suit[other], deal.suit[card]
    index_faces(deal)
    return state


@compiled
def _is_as_good_as_won(deal: Deal, table: Table) -> bool:
    if deal.family == RUNS and deal.kings_only and table.redeals_left == UNLIMITED:
        return not table.unseen & ~table.hand
    return bool(table.left == 0)


@compiled
def _distance(deal: Deal, table: Table) -> int:
    if deal.family == RUNS:
        return int(
            table.left // 2 + count_bits(table.unseen & ~table.hand) + count_bits(table.hand) // 2
        )
    return int(table.left)


@compiled
def _play_out(
    deal: Deal, stack: Records, moves: Ints, keys: Ints, salt: int, retries: int
) -> tuple[int, int, int]:
    """Play the likeliest moves from `stack[0]`, going back from a few dead ends.

    Gives the least distance from a win, the dead ends met and the moves made.
    """
    nearest, dead_ends, made, depth = 1000, 0, 0, 0
    fresh = True
    while depth >= 0:
        table, row = stack[depth], moves[depth]
        # The row's last cell counts the moves not yet tried.
        if fresh:
            if _is_as_good_as_won(deal, table):
                return 0, dead_ends, made
            row[MOST_MOVES] = list_moves(deal, table, row, True, False) if depth < DEEPEST else 0
            if not row[MOST_MOVES]:
                nearest = min(nearest, max(_distance(deal, table), 1))
                dead_ends += 1
                if dead_ends > retries:
                    break
        left = row[MOST_MOVES]
        if not left:
            nearest = min(nearest, max(_distance(deal, table), 1))
            depth, fresh = depth - 1, False
            continue
        best = 0
        for index in range(1, left):
            if row[index] > row[best]:
                best = index
        move, row[best], row[MOST_MOVES] = row[best], row[left - 1], left - 1
        stack[depth + 1] = table
        make_move(deal, stack[depth + 1], move)
        made += 1
        key = key_of(deal, stack[depth + 1]) ^ salt
        slot = key >> 8 & (len(keys) - 1)
        fresh = keys[slot] != key
        if fresh:
            keys[slot] = key
            depth += 1
        if made > 4 * (retries + DEEPEST):
            break
    return nearest, dead_ends, made


@entry_point
def try_samples(
    deal: Deal,
    unseen: int,
    rivals: Records,
    totals: Records,
    worth: Records,
    scratch: tuple[Records, Ints, Ints],
    state: int,
    limits: tuple[int, int, int],
    hindsight: float,
) -> tuple[int, int]:
    """Add to each rival's total what it is worth in the same samples, until a limit is reached.

    `worth` is indexed by the distance from a win. Gives the samples made and the random state.
    """
    stack, moves, keys = scratch
    most_samples, most_moves, retries = limits
    samples = spent = 0
    while samples < most_samples and spent < most_moves:
        state = _shuffle(deal, unseen, moves[0], state)
        samples += 1
        for index in range(len(rivals)):
            stack[0] = rivals[index]
            state = next_random(state)
            distance, dead_ends, made = _play_out(deal, stack, moves, keys, state, retries)
            spent += made + 4
            # A win that took many tries is one that the player would hardly find.
            totals[index] += worth[distance] / (1 + hindsight * dead_ends * (distance == 0))
    return samples, state
