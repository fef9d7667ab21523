"""A beam search, through seen cards alone, for the ways to the next new card.

A node's score is the value of its board or, without one, how little the policy regrets its steps.
"""

from typing import Any

from app.solver.engine.board import Board, copy_board, count_of
from app.solver.engine.moves import empty_piles, is_won
from app.solver.engine.tables import NONE
from app.solver.jit import count_bits, highest_bit, inner, kernel, lowest_bit
from app.solver.player.learned.model import (
    BEAMS,
    KEYS,
    LONGEST_LINE,
    MOST_STEPS,
    NODES,
    WIDEST,
    Model,
    Scratch,
    first_key,
    is_new_key,
    random_below,
    score_steps,
)
from app.solver.player.learned.steps import (
    cards_left,
    has_unseen,
    key_change,
    list_steps,
    make_step,
    pending_piles,
)
from app.solver.player.learned.value import count_cards, log_odds

WON, _NOTHING = 1e6, -1e6
# What a step costs beside the policy's regret, and a move beside the value.
_STEP_COST, _MOVE_COST = 0.1, 0.005
# Before a shuffle, and where no card can be shown, the policy's line plays as many as it can.
_CARD_PLAYED = 50
# The levels without a gain, beyond one for each doubling of the width, that end a search.
_PATIENCE = 2
_STEPS_A_WIDTH = 300


@kernel
def best_node(model: Model, board: Board, width: int, ways: int) -> int:
    """The end of a line that wins, or of the best that shows a card, or plays some; or else 0.

    `scratch.ways` gets so many of the best for each pile. If the usual steps show no card, a wider
    search tries every step.
    """
    scratch, all_seen = model.scratch, not has_unseen(model.tables, board)
    if scratch.goes_by_value:
        count_cards(model.tables, board, scratch.columns)
    for attempt in range(2):
        counts_cards = all_seen or attempt or model.tables.orders
        left = cards_left(model.tables, model.relations, board) if counts_cards else 0
        _search(model, board, width, ways, not attempt, left, all_seen)
        if scratch.way or scratch.fallback:
            break
        width = min(2 * width + 4, WIDEST)
    return int(scratch.way or scratch.fallback)


@inner
def _search(
    model: Model, board: Board, width: int, ways: int, prune: bool, left: int, all_seen: bool
) -> None:
    """A fallback is a board with fewer cards than `left` to play."""
    scratch = model.scratch
    stop = scratch.work + _STEPS_A_WIDTH * (width + 1)
    for pile in range(model.tables.piles):
        for slot in range(ways):
            scratch.ways[pile, slot] = 0
    scratch.nodes, scratch.way, scratch.fallback, scratch.stale_levels = 1, 0, 0, 0
    scratch.score[0] = scratch.record = scratch.fallback_score = _NOTHING
    copy_board(board, model.boards[0])
    slots = min(1024 << 2 * highest_bit(width), KEYS)
    scratch.board_keys[0] = first_key(scratch, slots)
    for level in range(LONGEST_LINE):
        this, following = BEAMS * (level & 1), BEAMS * (~level & 1)
        for place in range(BEAMS * width):
            scratch.beams[following + place // width, place % width] = 0
        nodes = scratch.nodes
        scratch.stale_levels += 1
        for place in range(BEAMS * width if level else 1):
            beam, slot = this + place // width, place % width
            parent = scratch.beams[beam, slot] if level else 0
            if (parent or not level) and scratch.nodes + MOST_STEPS <= NODES:
                _expand(
                    model, parent, beam * WIDEST + slot, following, width, ways, prune, left, slots
                )
                if scratch.score[scratch.way] == WON:
                    return
        has_answer = scratch.way or (scratch.fallback and all_seen)
        is_settled = has_answer and scratch.stale_levels > highest_bit(width) + _PATIENCE
        if scratch.nodes == nodes or scratch.work > stop or is_settled:
            return


@inner
def _expand(
    model: Model,
    parent: int,
    place: int,
    following: int,
    width: int,
    ways: int,
    prune: bool,
    left: int,
    slots: int,
) -> None:
    tables, relations, weights, _, scratch, boards, steps, moves = model
    board, child, scores = boards[place], boards[len(boards) - 1], scratch.scores[0]
    listed = min(list_steps(tables, relations, board, steps, prune), MOST_STEPS)
    stale, start = -1, scratch.score[parent] if parent else 0.0
    if listed and not scratch.goes_by_value:
        start -= score_steps(model, board, steps[:listed], scores, stale) + _STEP_COST
    for index in range(listed):
        step, node = steps[index], scratch.nodes
        copy_board(board, child)
        made, changed = make_step(tables, child, step, moves)
        scratch.work += 1
        key = scratch.board_keys[place] + key_change(tables, relations, board, child, changed)
        if not is_new_key(scratch, key, slots):
            continue
        scratch.nodes += 1
        scratch.parent[node], scratch.step[node] = parent, step
        scratch.moves[node] = scratch.moves[parent] + made
        if is_won(tables, child):
            scratch.way, scratch.score[node] = node, WON
            return
        if scratch.goes_by_value:
            deals = not count_of(step)
            stale = -1 if deals else stale | changed
            score = log_odds(tables, relations, weights, child, scratch.columns, stale, deals)
            stale = -1 if deals else changed
            if scratch.slips:
                score += (random_below(scratch, 2 * scratch.slips + 1) - scratch.slips) / 100
            scratch.score[node] = score - _MOVE_COST * scratch.moves[node]
        else:
            scratch.score[node] = start + scores[index]
        pending = pending_piles(tables, child, changed)
        if pending:
            pile = lowest_bit(pending) if count_of(step) else max(tables.stock, 0)
            if tables.orders:
                scratch.score[node] += _CARD_PLAYED * (left - cards_left(tables, relations, board))
            _note_way(scratch, node, pile, ways)
            continue
        _note_progress(scratch, node, left - cards_left(tables, relations, child) if left else 0)
        # Using a space looks bad until it has paid, so each number of spaces has a beam of its own.
        beam = following + min(count_bits(empty_piles(tables, child) & tables.spaces), BEAMS - 1)
        slot = _offer(scratch, scratch.beams[beam], width, node)
        if slot != NONE:
            copy_board(child, boards[beam * WIDEST + slot])
            scratch.board_keys[beam * WIDEST + slot] = key


@inner
def _note_way(scratch: Scratch, node: int, pile: int, ways: int) -> None:
    _offer(scratch, scratch.ways[pile], ways, node)
    if _rank(scratch, node) > _rank(scratch, scratch.way):
        scratch.way, scratch.stale_levels = node, 0


@inner
def _rank(scratch: Scratch, node: int) -> float:
    """By the value, a deal comes last: it buries every column, and can as well be made later."""
    is_last = scratch.goes_by_value and node and not count_of(scratch.step[node])
    return float(scratch.score[node] - 100 * bool(is_last))


@inner
def _note_progress(scratch: Scratch, node: int, played: int) -> None:
    score = scratch.score[node]
    if score > scratch.record or not scratch.goes_by_value:
        scratch.record, scratch.stale_levels = score, 0
    score += _CARD_PLAYED * played * (not scratch.goes_by_value)
    if played > 0 and score > scratch.fallback_score:
        scratch.fallback, scratch.fallback_score, scratch.stale_levels = node, score, 0


@inner
def _offer(scratch: Scratch, best: Any, room: int, node: int) -> int:
    """Put the node in place of the worst of these, if it is better. Gives that place, or NONE."""
    worst = 0
    for slot in range(room):
        if not best[slot]:
            worst = slot
            break
        if scratch.score[best[slot]] < scratch.score[best[worst]]:
            worst = slot
    if scratch.score[node] <= scratch.score[best[worst]]:
        return NONE
    best[worst] = node
    return worst


@inner
def trace_line(scratch: Scratch, node: int) -> int:
    """Write the steps to a node into `scratch.line`, the last one first. Says how many."""
    length = 0
    while node:
        scratch.line[length], node = scratch.step[node], scratch.parent[node]
        length += 1
    return length
