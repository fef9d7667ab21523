"""The engine's steps. A step is a legal move, and then all that safe autoplay would do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.solver.engine.board import (
    REDEALS,
    Board,
    card_at,
    copy_board,
    count_of,
    move_of,
    paired,
    partner_of,
    size,
    source_of,
    target_of,
    top,
)
from app.solver.engine.costs import AS_PARENT, UNIT, evaluate, outlook_of
from app.solver.engine.fans import weed_builds
from app.solver.engine.keys import read_state, write_state
from app.solver.engine.moves import (
    equal_piles,
    is_won,
    list_moves,
    make_move,
    safe_faces,
    safe_move,
    spare_piles,
)
from app.solver.engine.tables import NONE, Tables
from app.solver.frontier import COSTS, WON, label
from app.solver.jit import (
    BLOCK,
    Words,
    copy_block,
    highest_bit,
    inner,
    kernel,
    lowest_bit,
    subroutine,
)


class EngineProblem(NamedTuple):
    # Tables, Keys and Costs, each in an array of one: a bare record is slow to hand to a kernel.
    tables: NDArray[np.void]
    keys: NDArray[np.void]
    costs: NDArray[np.void]
    weights: Words
    tolls: Words
    # Scratch: the parent and a child; the parent's moves, and its sums for `evaluate`.
    parent: Board
    child: Board
    moves: Words
    sums: Words


@subroutine
def list_steps(tables: Tables, board: Board, moves: Words) -> int:
    """The legal moves, but for those that take a whole pile to an empty one of its kind."""
    count = 0
    for index in range(list_moves(tables, board, moves, spare_piles(tables, board))):
        move = moves[count] = moves[index]
        source, target = source_of(move), target_of(move)
        is_whole = count_of(move) and count_of(move) == size(board, source) and not board[target]
        count += not (
            is_whole
            and tables.refilled_from[source] == NONE
            and equal_piles(tables, board, source) >> target & 1
        )
    return weed_builds(tables, board, moves, count) if tables.builds_once else count


@inner
def _may_free_a_safe_card(tables: Tables, board: Board, changed: int, safe: int) -> bool:
    """A quick test after a move, given the faces that were safe before it."""
    tops, piles = 0, changed if safe else 0
    while piles:
        tops |= 1 << (top(tables, board, lowest_bit(piles)) & 63)
        piles &= piles - 1
    return bool(tops & safe | changed & tables.foundations)


@subroutine
def make_step(tables: Tables, board: Board, move: int, safe: int) -> int:
    """Gives the mask of the piles changed. `safe` is the board's `safe_faces`."""
    changed = make_move(tables, board, move)
    move = safe_move(tables, board) if _may_free_a_safe_card(tables, board, changed, safe) else 0
    while move:
        changed |= make_move(tables, board, move)
        move = safe_move(tables, board)
    return changed


@inner
def restore(tables: Tables, parent: Board, child: Board, changed: int) -> None:
    for at in range(0, REDEALS + 1, BLOCK):
        copy_block(parent, at, child, at)
    while changed:
        pile = lowest_bit(changed)
        changed &= changed - 1
        for at in range(tables.start[pile], tables.start[pile] + size(parent, pile) + 1, BLOCK):
            copy_block(parent, at, child, at)


@kernel
def expand(problem: EngineProblem, parents: Words, stage: int, children: Words) -> int:
    """For the complete search. To save time, a child gets its parent's cost."""
    tables, keys, costs = problem.tables[0], problem.keys[0], problem.costs[0]
    weights, tolls, parent, child, moves, sums = problem[3:]
    count = 0
    for index in range(len(parents)):
        read_state(tables, keys, parents[index], parent)
        copy_board(parent, child)
        safe, outlook = safe_faces(tables, parent), outlook_of(tables, parent)
        cost = evaluate(tables, costs, weights, tolls, sums, outlook, parent, parent, AS_PARENT)[0]
        cost = max(1, COSTS // 4 + 4 * cost // UNIT)
        for move in moves[: list_steps(tables, parent, moves)]:
            if count == len(children):
                return NONE
            changed = make_step(tables, child, move, safe)
            write_state(tables, keys, child, children[count])
            label(children[count], index, move, stage + 1, WON if is_won(tables, child) else cost)
            count += 1
            restore(tables, parent, child, changed)
    return count


@inner
def _record(tables: Tables, board: Board, move: int, entry: Words) -> None:
    entry[0] = move
    entry[1] = card_at(tables, board, source_of(move), count_of(move) - 1) if count_of(move) else 0
    make_move(tables, board, move)


@kernel
def retrace(problem: EngineProblem, board: Board, steps: Words, state: Words, line: Words) -> int:
    """Make the safe moves and then these steps on a board, and write the state that it ends in.

    A step names piles by their places in a key. `line` gets the moves of the board itself, each
    with the card that it picks up.
    """
    tables, keys, sorted_board = problem.tables[0], problem.keys[0], problem.child
    length, move = 0, safe_move(tables, board)
    while move:
        _record(tables, board, move, line[length])
        length, move = length + 1, safe_move(tables, board)
    write_state(tables, keys, board, state)
    piles = problem.moves
    for move in steps:
        for pile in range(tables.piles):
            piles[pile] = pile
        for place in range(keys.listed):
            piles[keys.places[place]] = keys.sorted[place] & 255
        copy_board(problem.parent, sorted_board)
        read_state(tables, keys, state, sorted_board)
        safe, goes_on = safe_faces(tables, sorted_board), False
        while move:
            changed = make_move(tables, sorted_board, move)
            goes_on = goes_on or _may_free_a_safe_card(tables, sorted_board, changed, safe)
            if count_of(move):
                partner = NONE if partner_of(move) == NONE else piles[partner_of(move)]
                move = move_of(piles[source_of(move)], piles[target_of(move)], count_of(move))
                move = paired(move, partner)
            elif tables.orders:
                # A shuffle lays out both boards' columns alike.
                for pile in range(lowest_bit(tables.columns), highest_bit(tables.columns) + 1):
                    piles[pile] = pile
            _record(tables, board, move, line[length])
            length += 1
            move = safe_move(tables, sorted_board) if goes_on else 0
        write_state(tables, keys, board, state)
    return length
