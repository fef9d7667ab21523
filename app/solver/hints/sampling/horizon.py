"""Every way, through seen cards alone, to the next new card."""

from app.solver.hints.sampling.compiling import compiled, entry_point
from app.solver.hints.sampling.model import key_of, list_moves, make_move
from app.solver.hints.sampling.table import (
    DRAW,
    UNLIMITED,
    Deal,
    Ints,
    Records,
    unpack,
)


@entry_point
def explore(
    deal: Deal, tables: Records, tree: Ints, keys: Ints, moves: Ints, take_down: bool
) -> int:
    """Search breadth first from `tables[0]`, and give the number of tables found.

    Row i of `tree` holds the parent of table i, the move from there, and its depth.
    `keys` is an empty hash set, a power of two in size and larger than `tables`.
    """
    unseen = tables[0].unseen
    _add(keys, key_of(deal, tables[0]))
    size, parent = 1, -1
    while parent + 1 < size:
        parent += 1
        if tables[parent].unseen != unseen:
            continue
        for index in range(list_moves(deal, tables[parent], moves, False, take_down)):
            # With passes to spare, whatever could come before a draw can as well come after it.
            if parent and tables[0].redeals_left == UNLIMITED and unpack(moves[index])[2] == DRAW:
                continue
            tables[size] = tables[parent]
            make_move(deal, tables[size], moves[index])
            if _add(keys, key_of(deal, tables[size])):
                tree[size, 0], tree[size, 1] = parent, moves[index]
                tree[size, 2] = tree[parent, 2] + 1
                size += 1
                if size == len(tables) or tables[size - 1].left == 0:
                    return size
    return size


@compiled
def _add(keys: Ints, key: int) -> bool:
    slot = key >> 8 & (len(keys) - 1)
    while keys[slot]:
        if keys[slot] == key:
            return False
        slot = (slot + 1) & (len(keys) - 1)
    keys[slot] = key
    return True
