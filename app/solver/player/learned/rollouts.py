"""Rollouts: the player goes on in a sample of the unseen cards, as they come to light."""

import math
from typing import Any

from app.solver.engine.board import REDEALS, Board, copy_board, size
from app.solver.engine.moves import is_won
from app.solver.jit import Words, inner, kernel
from app.solver.player.interface import FALL, NEAR_MISS
from app.solver.player.learned.beam import best_node, trace_line
from app.solver.player.learned.model import (
    LONGEST_LINE,
    MOST_STEPS,
    MOVE_COST,
    Model,
    Scratch,
    first_key,
    is_new_key,
    random_below,
    score_steps,
    shuffle_redeals,
    swap_faces,
)
from app.solver.player.learned.steps import (
    UNSEEN,
    cards_left,
    key_change,
    list_steps,
    make_step,
    pending_piles,
    reveal,
)

# A line is a dead end after so many steps that neither show a card nor play one.
PATIENCE = 24
SLOTS = 1024
NARROW = 2


@inner
def worth_of_win(model: Model, board: Board, moves: int) -> float:
    return math.exp(-MOVE_COST * moves - model.relations.redeal_cost * min(board[REDEALS], 9))


@inner
def worth_of_loss(model: Model, board: Board) -> float:
    left = cards_left(model.tables, model.relations, board)
    return NEAR_MISS * math.exp(-FALL * left / model.relations.cards_to_do)


@kernel
def roll_out(model: Model, boards: Any, lines: Words, worths: Any, reach: int) -> None:
    """Fill `worths`, by sample and line. A line is steps from `boards[0]`, filled up with zeros.

    `boards[1]` is scratch. A player that makes no slips gets a new shuffle for each sample.
    `reach` is the steps that the policy may spend on a dead end, or the lines played by value.
    """
    tables, scratch, start, board = model.tables, model.scratch, boards[0], boards[1]
    unseen = 0
    for pile in range(0 if scratch.slips else tables.piles):
        for at in range(tables.start[pile] + 1, tables.start[pile] + size(start, pile) + 1):
            scratch.places[unseen] = at
            unseen += start[at] >= UNSEEN
    for sample in range(len(worths)):
        # A shuffle and then its rotations: each place gets each card once, which evens out luck.
        for index in range(unseen - 1):
            ahead = 1 if sample % unseen else random_below(scratch, unseen - index)
            swap_faces(start, scratch.places[index], scratch.places[index + ahead])
        if not scratch.slips:
            shuffle_redeals(model, start)
        for index in range(len(lines)):
            copy_board(start, board)
            moves = 0
            for step in lines[index]:
                moves += make_step(tables, board, step, model.moves)[0]
            reveal(tables, board)
            if is_won(tables, board):
                worth = worth_of_win(model, board, 0)
            elif scratch.goes_by_value:
                worth = _follow_value(model, board, reach)
            else:
                worth = _follow_policy(model, board, reach)
            worths[sample, index] = worth * math.exp(-MOVE_COST * moves)


@inner
def _follow_policy(model: Model, start: Board, reach: int) -> float:
    """A depth-first search in the policy's order, which starts anew at each new card."""
    tables, relations, _, _, scratch, boards, all_steps, moves = model
    copy_board(start, boards[0])
    scratch.board_keys[0] = first_key(scratch, SLOTS)
    depth = wasted = scratch.moves_made[0] = scratch.idle[0] = 0
    stale, is_new, best_loss = -1, True, 0.0
    while True:
        board, steps, scores = boards[depth], all_steps[depth * MOST_STEPS :], scratch.scores[depth]
        if is_new:
            goes_on = depth < LONGEST_LINE and scratch.idle[depth] < PATIENCE
            listed = list_steps(tables, relations, board, steps, True) if goes_on else 0
            listed = scratch.untried[depth] = min(listed, MOST_STEPS)
            if listed > 1:
                score_steps(model, board, steps[:listed], scores, stale)
                stale = 0
        if not scratch.untried[depth] or wasted > reach:
            if is_new or not best_loss:
                best_loss = max(best_loss, worth_of_loss(model, board))
            if not depth or wasted >= reach:
                return best_loss * math.exp(-MOVE_COST * scratch.moves_made[depth])
            depth, stale, is_new = depth - 1, -1, False
            continue
        child = boards[depth + 1]
        copy_board(board, child)
        made, changed = make_step(tables, child, _take_best(scratch, depth, steps, scores), moves)
        made, wasted = made + scratch.moves_made[depth], wasted + (best_loss > 0)
        scratch.work += 1
        if pending_piles(tables, child, changed):
            changed |= reveal(tables, child)
            copy_board(child, boards[0])
            key, depth, wasted, idle, best_loss = first_key(scratch, SLOTS), 0, 0, 0, 0.0
        else:
            key = scratch.board_keys[depth] + key_change(tables, relations, board, child, changed)
            is_new = is_new_key(scratch, key, SLOTS)
            if not is_new:
                continue
            idle = 0 if changed & relations.gains else scratch.idle[depth] + 1
            depth += 1
        if is_won(tables, child):
            return worth_of_win(model, child, made)
        scratch.board_keys[depth], scratch.moves_made[depth], scratch.idle[depth] = key, made, idle
        stale, is_new = stale | changed, True


@inner
def _take_best(scratch: Scratch, depth: int, steps: Words, scores: Any) -> int:
    """Strike it off the untried steps. A slip takes the second best."""
    last = scratch.untried[depth] = scratch.untried[depth] - 1
    best = second = 0
    for index in range(1, last + 1):
        if scores[index] > scores[best]:
            best, second = index, best
        elif second == best or scores[index] > scores[second]:
            second = index
    if scratch.slips and random_below(scratch, 100) < scratch.slips:
        best = second
    step, steps[best], scores[best] = steps[best], steps[last], scores[last]
    return int(step)


@inner
def _follow_value(model: Model, board: Board, lines: int) -> float:
    tables, scratch, moves = model.tables, model.scratch, 0
    while not is_won(tables, board):
        node, lines = best_node(model, board, NARROW, 1), lines - 1
        if not node:
            return worth_of_loss(model, board) * math.exp(-MOVE_COST * moves)
        if not lines:
            return math.exp(-MOVE_COST * moves) / (1 + math.exp(-scratch.score[node]))
        for index in range(trace_line(scratch, node) - 1, -1, -1):
            moves += make_step(tables, board, scratch.line[index], model.moves)[0]
        reveal(tables, board)
    return math.exp(-MOVE_COST * moves)
