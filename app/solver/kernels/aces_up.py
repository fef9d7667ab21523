"""Aces Up: a depth-first search that learns why it failed.

A discard is not always right, since a card kept may outrank one dealt later. That gives far too
many states to list. But most play never digs deep, and a loss that never saw under the top few
cards of a column is a loss whatever lies there. So each loss is stored as just the cards that it
saw, in a decision tree, and it rules out every state with the same cards on top.

Cards are numbered in the order that they reach the table, so a column is a mask and its top card
is the highest bit. While a column is empty, the columns of at most one card are *free*: their
cards can be put in any order. Only the next draw tells the orders apart, so it tries each of them.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.rules.cards import ACE, Card
from app.rules.game import Game
from app.rules.games.aces_up import COLUMNS
from app.rules.moves import Transfer, Turn
from app.rules.piles import DISCARD, STOCK
from app.rules.position import Position
from app.rules.targets import Outranked
from app.solver.bitboards import ALL_CARDS, Numbering
from app.solver.budget import Budget
from app.solver.complete import NODE_BYTES
from app.solver.jit import Words, highest_bit, inner, kernel, lowest_bit, words
from app.solver.outcome import Solution, Verdict
from app.solver.recorder import Recorder

# A frame of the stack: the four columns; the number of the stock's top card; the set of free
# columns; its root in the tree; the step being tried; those left; whether it had several; and
# what has been seen from here on.
_NEXT, _FREE, _ROOT, _STEP, _UNTRIED, _FORKS, _SEEN, _FRAME = range(4, 12)
# A line has 12 draws and 48 discards, and a move only for each column that these leave empty.
_DEEPEST = 128
# Steps, in the order tried: a discard from each column; a move from each to an empty column;
# then the draw, after each of these orders of the columns.
_MOVE, _DRAW = 4, 8
_ORDERS = np.array(list(permutations(range(4))), np.int64)
# For each set of free columns, the set of orders that leave the other columns in place.
_ORDERS_ALLOWED = words(
    sum(
        all(free >> column & 1 or order[column] == column for column in range(4)) << number
        for number, order in enumerate(_ORDERS.tolist())
    )
    for free in range(16)
)
# Among things seen, and as an answer in the tree: this plus a column's number is its bare foot.
_FOOT = 52
# A node of the tree: the answer that leads to it, the column that it asks about, its next sibling
# and its first child. A leaf keeps what its loss saw in place of a question and a child.
_ANSWER, _QUESTION, _SIBLING, _CHILD, _FIELDS = range(5)
_LEAF, _AT_LEAF = 4, -1
_ROOTS = 53 * 16
_STATES_A_CALL = 4000
_SEARCHING, _WON, _LOST = range(3)


class Search(NamedTuple):
    cards: int
    aces: int
    # Whether to discard whenever possible. That finds most wins quickly, and proves nothing.
    greedy: bool
    # The cards that each card outranks.
    lower: Words
    stack: Words
    tree: NDArray[np.uint32]
    # Scratch: what has not been looked at yet in each column.
    unread: Words


@inner
def _read(unread: Words, column: int) -> int:
    """The next card down in a column, or its foot."""
    if not unread[column]:
        return _FOOT + column
    card = highest_bit(unread[column])
    unread[column] ^= 1 << card
    return card


@inner
def _descend(search: Search, frame: Words) -> tuple[int, int, int]:
    """Follow the tree as far as it goes. Gives the last node, its answer here, and all read."""
    for column in range(4):
        search.unread[column] = frame[column]
    tree, node, read = search.tree, np.uint32(frame[_ROOT]), 0
    while tree[node, _QUESTION] < _LEAF:
        answer = _read(search.unread, tree[node, _QUESTION])
        read |= 1 << answer
        child, before = tree[node, _CHILD], np.uint32(0)
        while child and tree[child, _ANSWER] != answer:
            child, before = tree[child, _SIBLING], child
        if not child:
            return int(node), answer, read
        if before:
            # The next state is likely to give the same answer, so it moves to the front.
            tree[before, _SIBLING] = tree[child, _SIBLING]
            tree[child, _SIBLING], tree[node, _CHILD] = tree[node, _CHILD], child
        node = child
    return int(node), _AT_LEAF, read


@inner
def _known_loss(search: Search, frame: Words) -> int:
    """What a stored loss that covers this state saw; 0 if there is none."""
    node, answer, _ = _descend(search, frame)
    if answer != _AT_LEAF:
        return 0
    high, low = np.int64(search.tree[node, _QUESTION]), np.int64(search.tree[node, _CHILD])
    return int(high - _LEAF << 32 | low)


@inner
def _learn(search: Search, frame: Words, size: int) -> int:
    """Store a loss, asking first about the top cards. Gives the new size of the tree."""
    tree, seen = search.tree, frame[_SEEN]
    node, answer, read = _descend(search, frame)
    while answer != _AT_LEAF:
        question = _LEAF
        for column in range(3, -1, -1):
            if (frame[column] | 1 << _FOOT + column) & seen & ~read:
                question = column
        for column in range(3, -1, -1):
            if not (frame[column] | 1 << _FOOT + column) & read:
                question = column
        tree[size, _ANSWER], tree[size, _QUESTION] = answer, question
        tree[size, _SIBLING], tree[size, _CHILD] = tree[node, _CHILD], 0
        tree[node, _CHILD] = size
        node, size, answer = size, size + 1, _AT_LEAF
        if question == _LEAF:
            tree[node, _QUESTION], tree[node, _CHILD] = _LEAF + (seen >> 32), seen & 0xFFFFFFFF
        else:
            answer = _read(search.unread, question)
            read |= 1 << answer
    return size


@inner
def _make_step(frame: Words, child: Words) -> None:
    step = frame[_STEP]
    for field in range(_FRAME):
        child[field] = frame[field] if field <= _FREE else 0
    if step >= _DRAW:
        for column in range(4):
            child[column] = frame[_ORDERS[step - _DRAW, column]] | 1 << frame[_NEXT] + column
        child[_NEXT], child[_FREE] = frame[_NEXT] + 4, 0
        return
    bit = 1 << highest_bit(frame[step & 3])
    for column in range(4):
        if step >= _MOVE and not frame[column]:
            child[column] = bit
            break
    child[step & 3] ^= bit


@inner
def _look(search: Search, frame: Words) -> None:
    """Note what a new state shows, and its steps."""
    outranked = empty = steps = 0
    for column in range(4):
        if frame[column]:
            outranked |= search.lower[highest_bit(frame[column])]
        else:
            empty |= 1 << column
    for column in range(4):
        unread = frame[column]
        card = highest_bit(unread) if unread else _FOOT + column
        frame[_SEEN] |= 1 << card
        unread &= ~(1 << card)
        steps |= (outranked >> card & 1) << column
        if empty and unread:
            steps |= 1 << _MOVE + column
            frame[_SEEN] |= 1 << highest_bit(unread)
        elif empty:
            frame[_FREE] |= 1 << column
            frame[_SEEN] |= 1 << _FOOT + column
    # After the last draw nothing covers the higher card, so the lower one is never needed.
    if steps % (1 << _MOVE) and (search.greedy or frame[_NEXT] == search.cards):
        steps &= -steps
    elif frame[_NEXT] < search.cards:
        steps |= _ORDERS_ALLOWED[frame[_FREE]] << _DRAW
    # A state with no choice is quicker to pass through again than to store.
    frame[_UNTRIED], frame[_FORKS] = steps, steps & steps - 1


@inner
def _stock(frame: Words) -> int:
    return int(ALL_CARDS & -1 << frame[_NEXT])


@inner
def _rule_out(search: Search, frame: Words, seen: int) -> None:
    """The frame's step loses, having seen this much. Sometimes that settles the other steps."""
    step, stock = frame[_STEP], _stock(frame)
    frame[_SEEN] |= seen
    frame[_UNTRIED] &= frame[_UNTRIED] - 1
    if not seen & ~stock:
        # The stock loses whatever is on the table.
        frame[_SEEN], frame[_UNTRIED] = seen, 0
    elif step < _MOVE and not search.lower[highest_bit(frame[step])] & (seen | stock):
        # Keeping a card is no better than discarding it, if it outranks none that is met later.
        frame[_UNTRIED] = 0


@kernel
def _advance(search: Search, depth: int, size: int) -> tuple[int, int, int, int]:
    """Search on for a while. Gives the outcome, the depth, the tree's size and the new states."""
    states = 0
    while states < _STATES_A_CALL:
        frame, child = search.stack[depth], search.stack[depth + 1]
        if not frame[_SEEN]:
            _look(search, frame)
        if frame[_NEXT] == search.cards and not frame[_SEEN] & ~search.aces & ALL_CARDS:
            table = frame[0] | frame[1] | frame[2] | frame[3]
            if table == search.aces:
                return _WON, depth, size, states
            # That this is no win depends on what lies under the Aces.
            frame[_SEEN] |= table | 15 << _FOOT
        while frame[_UNTRIED]:
            frame[_STEP] = lowest_bit(frame[_UNTRIED])
            _make_step(frame, child)
            child[_ROOT] = child[_NEXT] * 16 + child[_FREE]
            _look(search, child)
            seen = _known_loss(search, child) if child[_FORKS] else 0
            if not seen:
                break
            _rule_out(search, frame, seen)
        if frame[_UNTRIED]:
            depth, states = depth + 1, states + 1
        elif depth and frame[_SEEN] & ~_stock(frame):
            size, depth = _learn(search, frame, size) if frame[_FORKS] else size, depth - 1
            _rule_out(search, search.stack[depth], frame[_SEEN])
        else:
            return _LOST, depth, size, states
    return _SEARCHING, depth, size, states


def search(game: Game, start: Position, budget: Budget) -> Solution:
    rule = game.targets[DISCARD]
    assert isinstance(rule, Outranked)
    table = [card for name in COLUMNS for card in start.piles[name].cards]
    numbering = Numbering((*table, *reversed(start.piles[STOCK].cards)))
    state = Search(
        cards=len(numbering.cards),
        aces=numbering.mask(card for card in numbering.cards if card.rank == ACE),
        greedy=True,
        lower=numbering.table(lambda card: rule.lower(card) & numbering.number.keys()),
        stack=np.empty((_DEEPEST, _FRAME), np.int64),
        tree=np.empty((NODE_BYTES // (4 * _FIELDS), _FIELDS), np.uint32),
        unread=np.zeros(4, np.int64),
    )
    first = (*(numbering.mask(start.piles[name].cards) for name in COLUMNS), len(table))
    outcome, depth = _run(state, first, budget)
    if outcome == _LOST:
        outcome, depth = _run(state._replace(greedy=False), first, budget)
    if outcome != _WON:
        return Solution(Verdict.UNWINNABLE if outcome == _LOST else Verdict.UNKNOWN)
    return _follow(Recorder(game, start), numbering, state.stack[:depth].tolist())


def _run(search: Search, first: tuple[int, ...], budget: Budget) -> tuple[int, int]:
    """Gives the outcome, and how deep the stack then is."""
    search.tree[:_ROOTS] = search.stack[0] = 0
    search.stack[0, :_FREE] = first
    outcome, depth, size = _SEARCHING, 0, _ROOTS
    # A loss adds at most one node for each card and foot.
    full = len(search.tree) - (_STATES_A_CALL + _DEEPEST) * (_FOOT + 4)
    while outcome == _SEARCHING and size < full and not budget.is_spent:
        outcome, depth, size, states = _advance(search, depth, size)
        budget.states += states
    return outcome, depth


def _follow(line: Recorder, numbering: Numbering, frames: list[list[int]]) -> Solution:
    """Make the frames' steps. The order for a draw is set up at the last empty column before it."""
    orders: dict[int, Words] = {}
    last_empty = None
    for index, frame in enumerate(frames):
        last_empty = index if not all(frame[:4]) else last_empty
        if frame[_STEP] >= _DRAW and last_empty is not None:
            orders[last_empty], last_empty = _ORDERS[frame[_STEP] - _DRAW], None
    for index, frame in enumerate(frames):
        if index in orders:
            _reorder(line, [line.position.top(COLUMNS[column]) for column in orders[index]])
        step = frame[_STEP]
        if step >= _DRAW:
            line.play(Turn.DRAW)
        else:
            card = numbering.cards[frame[step & 3].bit_length() - 1]
            line.play(Transfer(card, DISCARD if step < _MOVE else _empty_column(line)))
    return line.as_win()


def _reorder(line: Recorder, tops: list[Card | None]) -> None:
    places = {card: name for card, name in zip(tops, COLUMNS, strict=True) if card}
    while astray := [card for card, name in places.items() if line.position.top(name) != card]:
        if card := next((card for card in astray if not line.position.size(places[card])), None):
            line.play(Transfer(card, places[card]))
        else:
            line.play(Transfer(astray[0], _empty_column(line)))


def _empty_column(line: Recorder) -> str:
    return min(COLUMNS, key=line.position.size)
