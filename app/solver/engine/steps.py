"""The engine's kernel. A step is a legal move, and then all that safe autoplay would do."""

from typing import NamedTuple

from app.solver.engine.board import (
    REDEAL,
    Board,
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
from app.solver.engine.costs import FRACTION_BITS, HASH_SHIFT, Costs, pile_cost
from app.solver.engine.keys import Keys, read_state, write_state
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
from app.solver.frontier import COSTS, FAMILY, STAGES, WON, label
from app.solver.jit import BLOCK, Words, copy_block, inner, kernel, lowest_bit


class EngineProblem(NamedTuple):
    tables: Tables
    keys: Keys
    costs: Costs
    # The stages between two turns of the stock: one for each step, but the last takes all the rest.
    span: int
    # For each stage, the highest cost worth storing. After those, whether a child was left out.
    bars: Words
    # Scratch: the parent and a child; the parent's moves, its piles' costs, and `pile_cost`'s sums.
    parent: Board
    child: Board
    moves: Words
    pile_costs: Words
    sums: Words


@inner
def _stage_after(problem: EngineProblem, stage: int, move: int) -> int:
    turn = (stage // problem.span + 1) * problem.span
    if not count_of(move):
        return min(turn, STAGES - 1)
    waits = problem.tables.stock != NONE and size(problem.parent, problem.tables.stock) > 0
    return min(stage + 1, turn - 1 if waits else STAGES, STAGES - 1)


@inner
def _changes_nothing(tables: Tables, board: Board, move: int) -> bool:
    """Whether the move takes a whole pile to an empty one of its kind."""
    source, target = source_of(move), target_of(move)
    if not count_of(move) or board[target] or count_of(move) < size(board, source):
        return False
    return (
        tables.refilled_from[source] == NONE
        and equal_piles(tables, board, source) >> target & 1 > 0
    )


@inner
def _may_free_a_safe_card(tables: Tables, board: Board, changed: int, safe: int) -> bool:
    """A quick test after a move, given the faces that were safe before it."""
    tops, piles = 0, changed if safe else 0
    while piles:
        tops |= 1 << (top(tables, board, lowest_bit(piles)) & 63)
        piles &= piles - 1
    return bool(tops & safe | changed & tables.foundations)


@kernel
def expand(problem: EngineProblem, parents: Words, stage: int, children: Words) -> int:
    tables, costs, parent, child = problem.tables, problem.costs, problem.parent, problem.child
    count = 0
    for index in range(len(parents)):
        read_state(tables, problem.keys, parents[index], parent)
        copy_board(parent, child)
        parent_cost = 0
        for pile in range(tables.piles):
            problem.pile_costs[pile] = pile_cost(tables, costs, parent, pile, 0, problem.sums, True)
            parent_cost += problem.pile_costs[pile]
        safe = safe_faces(tables, parent)
        stages = _stage_after(problem, stage, 0), _stage_after(problem, stage, move_of(0, 0, 1))
        for listed in range(list_moves(tables, parent, problem.moves, spare_piles(tables, parent))):
            move = problem.moves[listed]
            if _changes_nothing(tables, parent, move):
                continue
            changed = make_move(tables, child, move)
            goes_on = _may_free_a_safe_card(tables, child, changed, safe)
            while goes_on:
                following = safe_move(tables, child)
                if not following:
                    break
                changed |= make_move(tables, child, following)
            cost, piles = parent_cost, changed
            while piles:
                pile = lowest_bit(piles)
                piles &= piles - 1
                kept = 0 if move == REDEAL else min(size(parent, pile), size(child, pile))
                cost += pile_cost(tables, costs, child, pile, kept, problem.sums, False)
                cost -= problem.pile_costs[pile]
            family = cost + (1 << HASH_SHIFT - 1) >> HASH_SHIFT
            cost = max(1, min(cost - (family << HASH_SHIFT) >> FRACTION_BITS, COSTS - 1))
            if is_won(tables, child):
                cost = WON
            later = stages[1] if count_of(move) else stages[0]
            if cost <= problem.bars[later] and count < len(children):
                write_state(tables, problem.keys, child, children[count])
                label(children[count], index, move, later, cost)
                children[count, FAMILY] = family
                count += 1
            else:
                problem.bars[STAGES] = True
            _restore(tables, parent, child, changed)
    return count


@inner
def _restore(tables: Tables, parent: Board, child: Board, changed: int) -> None:
    copy_block(parent, 0, child, 0)
    copy_block(parent, BLOCK, child, BLOCK)
    while changed:
        pile = lowest_bit(changed)
        changed &= changed - 1
        for at in range(tables.start[pile], tables.start[pile] + size(parent, pile) + 1, BLOCK):
            copy_block(parent, at, child, at)


@kernel
def retrace(problem: EngineProblem, board: Board, steps: Words, state: Words, line: Words) -> int:
    """Make the safe moves and then these steps on a board, and write the state that it ends in.

    A step names piles by their sorted places. `line` gets the moves of the board itself.
    """
    tables, keys, sorted_board = problem.tables, problem.keys, problem.child
    length, line[0] = 0, safe_move(tables, board)
    while line[length]:
        make_move(tables, board, line[length])
        length += 1
        line[length] = safe_move(tables, board)
    write_state(tables, keys, board, state)
    piles = problem.pile_costs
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
            make_move(tables, board, move)
            line[length] = move
            length += 1
            move = safe_move(tables, sorted_board) if goes_on else 0
        write_state(tables, keys, board, state)
    return length
