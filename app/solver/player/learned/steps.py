"""Moving on a board whose unseen cards are marked, so that nothing can go by their faces.

A step is some turns of a stock whose order is known, one move, and then all that safe autoplay
would do. It stops as soon as an unseen card lies face up. That card is pending until `reveal`. A
shuffled redeal is news too, and leaves one of its cards pending.
"""

from app.solver.engine.board import (
    REDEAL,
    REDEALS,
    Board,
    card_at,
    count_of,
    move_of,
    paired,
    partner_of,
    size,
    source_of,
    target_of,
    top,
)
from app.solver.engine.moves import (
    covered_piles,
    empty_piles,
    has_redeal,
    list_moves,
    make_move,
    ordered_piles,
    remove_runs,
    safe_move,
    spare_piles,
)
from app.solver.engine.tables import DOWN, EMPTY, NONE, UNLIMITED, Tables
from app.solver.jit import Words, count_bits, inner, kernel, lowest_bit, subroutine
from app.solver.player.learned.relations import Relations

# The bit of a card that the player has not seen. The engine takes such a card for no card.
UNSEEN = 128
# Where a step has its turns, the size of the waste after them, and their redeals.
TURNS, _CUT, _REDEALS = 24, 32, 40
_MIX = 0x2545F4914F6CDD1D


@inner
def pending_piles(tables: Tables, board: Board, piles: int) -> int:
    """Those of these piles that show an unseen card."""
    pending = 0
    while piles:
        pending |= (piles & -piles) * (top(tables, board, lowest_bit(piles)) >> 6 == UNSEEN >> 6)
        piles &= piles - 1
    return pending


@subroutine
def reveal(tables: Tables, board: Board) -> int:
    """Let the pending cards be seen. Gives the mask of the piles changed."""
    changed = piles = pending_piles(tables, board, (1 << tables.piles) - 1)
    while piles:
        pile = lowest_bit(piles)
        at = tables.start[pile] + size(board, pile)
        while board[at] >> 6 == UNSEEN >> 6:
            board[at] ^= UNSEEN
            at -= 1
        piles &= piles - 1
        changed |= remove_runs(tables, board, 1 << pile)
        piles |= pending_piles(tables, board, 1 << pile)
    return changed


@inner
def turns_of(step: int) -> int:
    return step >> TURNS & 255


@inner
def cut_of(step: int) -> int:
    """The size of the waste after a step's turns."""
    return step >> _CUT & 255


@inner
def redeals_of(step: int) -> int:
    return step >> _REDEALS


@inner
def move_in(step: int) -> int:
    return step & (1 << TURNS) - 1


@kernel
def make_step(tables: Tables, board: Board, step: int, moves: Words) -> tuple[int, int]:
    """Gives the number of moves and the mask of the piles changed.

    It writes the moves to `moves`, but leaves the places of the first turns of the stock.
    """
    move, made, changed = move_in(step), turns_of(step), 0
    if made:
        # The waste and the stock are one row of cards, and only the cut between them moves.
        stock, waste = tables.start[tables.stock], tables.start[tables.waste]
        old, new = size(board, tables.waste), cut_of(step)
        total = old + size(board, tables.stock)
        for index in range(old, new):
            board[waste + 1 + index] = board[stock + total - index]
        for index in range(new, old):
            board[stock + total - index] = board[waste + 1 + index]
        board[tables.waste], board[tables.stock] = new, total - new
        board[REDEALS] = min(board[REDEALS] + redeals_of(step), 255)
        changed = 1 << tables.stock | 1 << tables.waste
    while move:
        moves[made] = move
        changed |= make_move(tables, board, move)
        made += 1
        if move == REDEAL and tables.orders:
            _mark_a_shuffled_card(tables, board)
        may_go_on = tables.safe_sources and not pending_piles(tables, board, changed)
        move = safe_move(tables, board) if may_go_on else 0
    return made, changed


@subroutine
def _mark_a_shuffled_card(tables: Tables, board: Board) -> None:
    piles = tables.columns & ~empty_piles(tables, board) & ~ordered_piles(tables, board)
    board[tables.start[lowest_bit(piles)] + size(board, lowest_bit(piles))] |= UNSEEN


@subroutine
def list_steps(
    tables: Tables, relations: Relations, board: Board, steps: Words, prune: bool
) -> int:
    """Write the steps, and say how many. `prune` leaves out the idle ones."""
    steps[0] = safe_move(tables, board) if tables.safe_sources else 0
    if steps[0]:
        return 1
    listed, turn, closed = 0, 0, spare_piles(tables, board)
    for move in steps[: list_moves(tables, board, steps, closed)]:
        if not count_of(move):
            turn = move
        elif not (prune and _is_idle(tables, relations, board, move)):
            steps[listed] = move
            listed += 1
    if turn and tables.waste != NONE and not is_stock_unseen(tables, board):
        return _list_hand_steps(tables, board, steps, listed, tables.targets & ~closed)
    steps[listed] = turn
    return listed + (turn != 0)


@inner
def _list_hand_steps(tables: Tables, board: Board, steps: Words, listed: int, targets: int) -> int:
    """Add the moves of the cards that the rest of this pass and the next one show."""
    wanted = -tables.has_pairs
    for pile in range(tables.piles):
        wanted |= tables.takes[pile, top(tables, board, pile) & DOWN - 1] * (targets >> pile & 1)
    cut = first = size(board, tables.waste)
    total, turns, redeals = cut + size(board, tables.stock), 0, 0
    while cut < total or (has_redeal(tables, board) and not redeals):
        turns, redeals = turns + 1, redeals + (cut == total)
        cut = 0 if cut == total else min(cut + tables.draws, total)
        card = hand_card(tables, board, cut - 1) if cut else EMPTY
        is_repeat = redeals and cut >= first and (cut == total or not (cut - first) % tables.draws)
        if wanted >> card & 1 and not is_repeat:
            turned = turns << TURNS | cut << _CUT | redeals << _REDEALS
            piles = targets & tables.reaches[tables.waste]
            while piles:
                pile = lowest_bit(piles)
                piles &= piles - 1
                takes = tables.takes[pile, top(tables, board, pile) & DOWN - 1] >> card & 1
                if takes and board[pile] < tables.most[pile]:
                    steps[listed] = turned | move_of(tables.waste, pile, 1)
                    listed += 1
            if tables.has_pairs:
                following = hand_card(tables, board, cut) if cut < total else EMPTY
                listed = _list_pairs(tables, board, steps, listed, turned, card, following)
    return listed


@inner
def _list_pairs(
    tables: Tables, board: Board, steps: Words, listed: int, turned: int, drawn: int, following: int
) -> int:
    """Add the discards of the top cards that the waste and the stock have after some turns."""
    empty, hand = empty_piles(tables, board), 1 << tables.stock | 1 << tables.waste
    free = tables.sources & ~empty & ~covered_piles(tables, empty) & ~hand
    for pile, card in ((tables.stock, following), (tables.waste, drawn)):
        if not tables.sources >> pile & 1:
            continue
        steps[listed] = turned | move_of(pile, tables.discard, 1)
        listed += tables.leaves_alone >> card & 1
        others = free
        while others:
            other = lowest_bit(others)
            others &= others - 1
            partner = following if other == tables.stock else top(tables, board, other)
            if tables.partners[card] >> partner & 1:
                high, low = (pile, other) if card > partner else (other, pile)
                steps[listed] = turned | paired(move_of(high, tables.discard, 1), low)
                listed += 1
        free |= 1 << pile
    return listed


@inner
def is_stock_unseen(tables: Tables, board: Board) -> bool:
    return size(board, tables.stock) > 0 and bool(board[tables.start[tables.stock] + 1] & UNSEEN)


@inner
def hand_card(tables: Tables, board: Board, index: int) -> int:
    """The hand is the waste and then the stock, in the order of a pass."""
    beyond = index - size(board, tables.waste)
    if beyond < 0:
        return card_at(tables, board, tables.waste, -1 - beyond)
    return card_at(tables, board, tables.stock, beyond)


@inner
def _is_idle(tables: Tables, relations: Relations, board: Board, move: int) -> bool:
    """Whether a move only undoes order, or can wait. Such moves would swamp a narrow search."""
    source, target, count = source_of(move), target_of(move), count_of(move)
    # With endless passes in threes, a look at the whole stock is free, and shows what to take.
    if source == tables.waste and tables.passes == UNLIMITED and tables.draws > 1:
        return is_stock_unseen(tables, board)
    if partner_of(move) != NONE and tables.passes != 1 and is_stock_unseen(tables, board):
        return _may_strand(tables, board, source, partner_of(move))
    if not tables.columns >> target & 1 or tables.row_starts:
        return False
    card, under = card_at(tables, board, source, count - 1), card_at(tables, board, source, count)
    onto = top(tables, board, target)
    if tables.foundations >> source & 1:
        return not relations.fits[card] & _loose_faces(tables, relations, board)
    if not tables.columns >> source & 1 or under > EMPTY:
        return False
    if under == EMPTY:
        return bool(onto == EMPTY and tables.refilled_from[source] == NONE)
    if not (relations.links[under] & tables.carries[source, under]) >> card & 1:
        return False
    if tables.removes_runs:
        left = _run_length(tables, relations, board, source, count)
        joins = relations.links[onto] >> card & 1
        return not joins or _run_length(tables, relations, board, target, 0) <= left
    return not wanted_at_home(tables, board) >> under & 1


@inner
def _may_strand(tables: Tables, board: Board, one: int, other: int) -> bool:
    """Whether a pair frees nothing, or takes a card of a rank that the tableau has more of."""
    wanted, piles = 0, tables.columns & ~empty_piles(tables, board) & ~(1 << one | 1 << other)
    for pile in (one, other):
        wanted |= tables.partners[top(tables, board, pile)] * (tables.columns >> pile & 1)
    while piles and not wanted >> min(top(tables, board, lowest_bit(piles)), EMPTY) & 1:
        piles &= piles - 1
    return bool(piles or not wanted)


@inner
def _run_length(tables: Tables, relations: Relations, board: Board, pile: int, depth: int) -> int:
    """Of the run whose lowest card has so many cards on it."""
    length, card = 1, card_at(tables, board, pile, depth)
    under = card_at(tables, board, pile, depth + 1)
    while under < EMPTY and relations.links[under] >> card & 1:
        length += 1
        card, under = under, card_at(tables, board, pile, depth + length)
    return length


@inner
def _loose_faces(tables: Tables, relations: Relations, board: Board) -> int:
    """The cards at which the columns' top runs begin."""
    faces, columns = 0, tables.columns
    while columns:
        column = lowest_bit(columns)
        columns &= columns - 1
        if top(tables, board, column) < EMPTY:
            length = _run_length(tables, relations, board, column, 0)
            faces |= 1 << card_at(tables, board, column, length - 1)
    return faces


@inner
def wanted_at_home(tables: Tables, board: Board) -> int:
    wanted, piles = 0, tables.foundations & tables.targets
    while piles:
        wanted |= tables.takes[lowest_bit(piles), top(tables, board, lowest_bit(piles))]
        piles &= piles - 1
    return wanted


@subroutine
def key_change(tables: Tables, relations: Relations, old: Board, new: Board, piles: int) -> int:
    """A board's key is a sum of its piles' hashes, so the order of like piles does not matter."""
    change = (size(new, REDEALS) - size(old, REDEALS)) * _MIX * (tables.passes != UNLIMITED)
    piles &= ~relations.gone
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        change += _hash(tables, relations, new, pile) - _hash(tables, relations, old, pile)
    return int(change)


@inner
def _hash(tables: Tables, relations: Relations, board: Board, pile: int) -> int:
    key: int = relations.salts[pile]
    for depth in range(1 if relations.top_only >> pile & 1 else size(board, pile)):
        key = (key + min(card_at(tables, board, pile, depth), UNSEEN) + 1) * _MIX
    return (key ^ key >> 29) * _MIX


@inner
def has_unseen(tables: Tables, board: Board) -> bool:
    marks = 0
    for pile in range(tables.piles):
        for depth in range(size(board, pile)):
            marks |= card_at(tables, board, pile, depth)
    return marks >= UNSEEN or (tables.orders != 0 and has_redeal(tables, board))


@subroutine
def cards_left(tables: Tables, relations: Relations, board: Board) -> int:
    """What `rules.goals.cards_done` lacks of all."""
    if tables.to_order:
        return int(tables.to_order - count_bits(ordered_piles(tables, board)))
    if tables.to_discard:
        return int(tables.to_discard - size(board, tables.discard))
    left, goes_by_runs = 0, tables.removes_runs | tables.suits_stay
    for pile in range(tables.piles):
        left += size(board, pile) * (tables.to_clear >> pile & 1)
        for depth in range(size(board, pile) * (goes_by_runs & tables.columns >> pile)):
            card, under = (
                card_at(tables, board, pile, depth),
                card_at(tables, board, pile, depth + 1),
            )
            if card < EMPTY and under < EMPTY:
                left -= relations.links[under] >> card & 1
            left -= (
                tables.suits_stay and under == EMPTY and card < EMPTY and not relations.hosts[card]
            )
    return left
