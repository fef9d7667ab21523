"""The rules of any declared game, compiled: listing moves, making them, and winning."""

from app.solver.engine import MOST_CARDS, MOST_PILES
from app.solver.engine.board import (
    ACES,
    DRAW,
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
    wanted_by,
)
from app.solver.engine.tables import DOWN, EMPTY, NONE, UNLIMITED, Tables
from app.solver.jit import Words, count_bits, highest_bit, inner, lowest_bit, subroutine

MOST_MOVES = MOST_CARDS * MOST_PILES + 1


@inner
def empty_piles(tables: Tables, board: Board) -> int:
    empty = 0
    for pile in range(tables.piles):
        empty |= int(board[pile] == 0) << pile
    return empty


@inner
def equal_piles(tables: Tables, board: Board, pile: int) -> int:
    """The piles that could swap cards with this one and leave the same game, itself included."""
    if tables.alike[pile] & tables.dealt_to and board[tables.stock]:
        return 1 << pile
    return int(tables.alike[pile])


@subroutine
def spare_piles(tables: Tables, board: Board) -> int:
    """The empty piles that offer nothing more than an earlier empty pile does."""
    empty = empty_piles(tables, board)
    spare, rest = 0, empty & tables.targets & ~tables.foundations
    while rest:
        equal = equal_piles(tables, board, lowest_bit(rest)) & rest
        spare |= equal & equal - 1
        rest &= ~equal
    return spare


@inner
def covered_piles(tables: Tables, empty: int) -> int:
    """The piles on which another still lies, given the mask of the empty ones."""
    covered, piles = 0, tables.overlapped & ~empty
    while piles:
        if tables.covered_by[lowest_bit(piles)] & ~empty:
            covered |= piles & -piles
        piles &= piles - 1
    return covered


@subroutine
def _list_discards(tables: Tables, board: Board, moves: Words, free: int, empty: int) -> int:
    """Write the moves from the piles `free` to the discard. Says how many."""
    wanted, judges = tables.leaves_alone, tables.judges & ~empty
    while judges:
        wanted |= tables.outranks[top(tables, board, lowest_bit(judges)) & DOWN - 1]
        judges &= judges - 1
    listed = 0
    while free:
        source = lowest_bit(free)
        free &= free - 1
        card = min(top(tables, board, source), EMPTY)
        moves[listed] = move_of(source, tables.discard, 1)
        listed += wanted >> card & 1
        others = free if tables.partners[card] else 0
        while others:
            other = lowest_bit(others)
            others &= others - 1
            if tables.partners[card] >> min(top(tables, board, other), EMPTY) & 1:
                high, low = (source, other) if card > top(tables, board, other) else (other, source)
                moves[listed] = paired(move_of(high, tables.discard, 1), low)
                listed += 1
    return listed


@subroutine
def list_moves(tables: Tables, board: Board, moves: Words, closed: int) -> int:
    """Write the legal moves, but for those to the piles in the mask `closed`. Says how many."""
    empty = wanted = targets = 0
    for pile in range(tables.piles):
        empty |= int(board[pile] == 0) << pile
        faces = wanted_by(tables, board, pile)
        if faces and board[pile] < tables.most[pile] and not closed >> pile & 1:
            wanted |= faces
            targets |= 1 << pile
    spaces = empty & tables.spaces
    room = count_bits(empty & tables.cells) + 1 << count_bits(spaces)
    listed = held = 0
    sources = tables.sources & ~empty & ~covered_piles(tables, empty)
    if tables.discard != NONE and not closed >> tables.discard & 1:
        listed = _list_discards(tables, board, moves, sources, empty)
        for index in range(listed if tables.forced else 0):
            held |= tables.forced >> source_of(moves[index]) & 1
            held |= tables.forced << 1 >> partner_of(moves[index]) + 1 & 1
    while sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        count, card = 1, top(tables, board, source)
        reachable = targets & tables.reaches[source]
        while card < EMPTY:
            rest = reachable if wanted >> card & 1 else 0
            while rest:
                target = lowest_bit(rest)
                bit = rest & -rest
                rest ^= bit
                if not wanted_by(tables, board, target) >> card & 1:
                    continue
                if tables.by_free_space & bit and count > room >> int(spaces & bit != 0):
                    continue
                if tables.foundations & bit and not tables.names_homes:
                    rest &= ~tables.foundations
                moves[listed] = move_of(source, target, count)
                listed += 1
                held |= tables.forced >> source & 1
            under = card_at(tables, board, source, count)
            if under >= EMPTY or not tables.carries[source, under] >> card & 1:
                break
            count, card, reachable = count + 1, under, reachable & tables.takes_runs
    moves[listed] = turn = 0 if held else stock_move(tables, board, empty)
    return listed + (turn != 0)


@subroutine
def _gathering_changes(tables: Tables, board: Board) -> bool:
    """Whether a column before the last has more than a packet, or less with cards still to come."""
    is_short = False
    for pile in range(lowest_bit(tables.columns), highest_bit(tables.columns)):
        if size(board, pile) > tables.packet or (is_short and board[pile]):
            return True
        is_short |= size(board, pile) < tables.packet
    return is_short and size(board, highest_bit(tables.columns)) > 0


@inner
def has_redeal(tables: Tables, board: Board) -> bool:
    return bool(tables.passes == UNLIMITED or size(board, REDEALS) + 1 < tables.passes)


@inner
def stock_move(tables: Tables, board: Board, empty: int) -> int:
    """DRAW, REDEAL or 0, given the mask of the empty piles."""
    if tables.orders:
        return REDEAL if has_redeal(tables, board) else 0
    if not tables.draws:
        return REDEAL if tables.packet and _gathering_changes(tables, board) else 0
    if not board[tables.stock]:
        return REDEAL if has_redeal(tables, board) and board[tables.waste] else 0
    if tables.needs_filled and empty & tables.dealt_to:
        cards = 0
        for pile in range(tables.piles):
            cards += board[pile] * (tables.dealt_to >> pile & 1)
        if cards >= count_bits(tables.dealt_to):
            return 0
    return DRAW


@inner
def _shift(tables: Tables, board: Board, source: int, target: int, count: int) -> None:
    """Move cards in their order, and turn up the card that they leave on top."""
    left = tables.start[source] + board[source] - count
    onto = tables.start[target] + board[target]
    for index in range(1, count + 1):
        board[onto + index] = board[left + index] & ~DOWN
    board[source] -= count
    board[target] += count
    if source != tables.stock or tables.sources >> source & 1:
        board[left] &= ~DOWN


@inner
def ends_in_suit(tables: Tables, board: Board, pile: int) -> bool:
    """Whether a pile's top cards are a whole suit, face up and in order."""
    ace = top(tables, board, pile)
    if ace >= ACES:
        return False
    depth = 1
    while depth < 13 and card_at(tables, board, pile, depth) == ace + 4 * depth:
        depth += 1
    return depth == 13


@subroutine
def ordered_piles(tables: Tables, board: Board) -> int:
    """The places of rows that hold the card they would take, as do all to their left."""
    ordered, rows = 0, tables.row_starts
    while rows:
        pile, left = lowest_bit(rows), EMPTY
        rows &= rows - 1
        while tables.takes[pile, left] >> top(tables, board, pile) & 1:
            ordered, left, pile = ordered | 1 << pile, top(tables, board, pile), pile + 1
    return ordered


@inner
def _deal_shuffled(tables: Tables, board: Board) -> None:
    """Rows keep their ordered cards, and get an empty place after those."""
    kept, gathered = ordered_piles(tables, board), 0
    piles = tables.columns & ~kept
    places = piles & ~(kept << 1 | tables.row_starts)
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        for depth in range(size(board, pile)):
            gathered |= 1 << (card_at(tables, board, pile, depth) & DOWN - 1)
        board[pile] = 0
    for index in range(EMPTY):
        face = size(board, tables.orders + EMPTY * size(board, REDEALS) + index)
        if gathered >> face & 1:
            pile, gathered = lowest_bit(places), gathered ^ 1 << face
            board[pile] += 1
            board[tables.start[pile] + size(board, pile)] = face
            places &= places - int(size(board, pile) == tables.packet)


@subroutine
def _redeal(tables: Tables, board: Board) -> int:
    if tables.orders:
        _deal_shuffled(tables, board)
        return int(tables.columns)
    if tables.packet:
        # Stacked on the last column from right to left, the cards come off in packets as they lay.
        first, last = lowest_bit(tables.columns), highest_bit(tables.columns)
        for pile in range(last - 1, first - 1, -1):
            _shift(tables, board, pile, last, size(board, pile))
        for pile in range(first, last):
            _shift(tables, board, last, pile, min(tables.packet, size(board, last)))
        return int(tables.columns)
    stock, waste = tables.stock, tables.waste
    while board[waste]:
        board[tables.start[stock] + board[stock]] |= DOWN if board[stock] else 0
        _shift(tables, board, waste, stock, 1)
    board[tables.start[stock] + board[stock]] |= 0 if tables.sources >> stock & 1 else DOWN
    return int(1 << stock | 1 << waste)


@subroutine
def _turn_up_freed(tables: Tables, board: Board, piles: int) -> int:
    """Turn up the top cards of those of these piles that nothing covers. Gives their mask."""
    empty = empty_piles(tables, board)
    piles = rest = piles & ~empty & ~covered_piles(tables, empty)
    while rest:
        board[tables.start[lowest_bit(rest)] + board[lowest_bit(rest)]] &= ~DOWN
        rest &= rest - 1
    return piles


@subroutine
def make_move(tables: Tables, board: Board, move: int) -> int:
    """Make a legal move, with all that belongs to it. Gives the mask of the piles changed."""
    stock = tables.stock
    if move == REDEAL:
        changed = _redeal(tables, board)
        board[REDEALS] = min(board[REDEALS] + 1, 255)
    elif move == DRAW:
        changed = 1 << stock
        for index in range(min(tables.draws, board[stock])):
            _shift(tables, board, stock, tables.drawn_to[index], 1)
            changed |= 1 << tables.drawn_to[index]
    else:
        source, target = source_of(move), target_of(move)
        _shift(tables, board, source, target, count_of(move))
        changed = 1 << source | 1 << target
        partner, beneath = partner_of(move), tables.covers[source]
        if partner != NONE:
            _shift(tables, board, partner, target, 1)
            changed, beneath = changed | 1 << partner, beneath | tables.covers[partner]
        if beneath:
            changed |= _turn_up_freed(tables, board, beneath)
        reserve = tables.refilled_from[source]
        if reserve != NONE and not board[source] and board[reserve]:
            _shift(tables, board, reserve, source, 1)
            changed |= 1 << reserve
    return remove_runs(tables, board, changed)


@inner
def remove_runs(tables: Tables, board: Board, changed: int) -> int:
    columns = changed & tables.columns if tables.removes_runs else 0
    while columns:
        column = lowest_bit(columns)
        columns &= columns - 1
        if ends_in_suit(tables, board, column):
            home = lowest_bit(tables.foundations & empty_piles(tables, board))
            _shift(tables, board, column, home, 13)
            changed |= 1 << home
    return int(changed)


@subroutine
def is_won(tables: Tables, board: Board) -> bool:
    if tables.row_starts:
        return bool(count_bits(ordered_piles(tables, board)) == tables.to_order)
    piles = tables.to_clear
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        if board[pile] and not (
            tables.suits_stay and board[pile] == 13 and ends_in_suit(tables, board, pile)
        ):
            return False
    return not tables.to_discard or bool(board[tables.discard] == tables.to_discard)


@inner
def safe_faces(tables: Tables, board: Board) -> int:
    """The faces that a foundation wants, and that no card left in play could need."""
    wanted = lacking = safe = 0
    piles = tables.foundations & tables.targets
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        wanted |= tables.takes[pile, top(tables, board, pile)]
        lacking |= tables.lacks[pile, board[pile]]
    while wanted:
        if not tables.needs[lowest_bit(wanted)] & lacking:
            safe |= wanted & -wanted
        wanted &= wanted - 1
    return safe


@inner
def move_home(tables: Tables, board: Board, source: int) -> int:
    """The move of a pile's top card, which must be wanted, to its foundation."""
    card, piles = top(tables, board, source), tables.foundations
    while not tables.takes[lowest_bit(piles), top(tables, board, lowest_bit(piles))] >> card & 1:
        piles &= piles - 1
    return move_of(source, lowest_bit(piles), 1)


@subroutine
def safe_move(tables: Tables, board: Board) -> int:
    """A move that safe autoplay would make, or 0."""
    if tables.forced and tables.forced & ~empty_piles(tables, board):
        return 0
    if tables.needs_filled and board[tables.stock]:
        return 0
    if tables.orders and has_redeal(tables, board):
        return 0
    safe, sources = safe_faces(tables, board), tables.safe_sources
    while safe and sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        if safe >> min(top(tables, board, source), EMPTY) & 1:
            return move_home(tables, board, source)
    return 0
