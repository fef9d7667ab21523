"""A building game as the search and the rollouts meet it. `sampling/model.py` says what each is."""

from app.solver.engine.board import (
    DRAW,
    REDEAL,
    REDEALS,
    Board,
    card_at,
    copy_board,
    count_of,
    size,
    source_of,
    top,
)
from app.solver.engine.moves import (
    empty_piles,
    is_won,
    list_moves,
    make_move,
    move_home,
    safe_faces,
    spare_piles,
)
from app.solver.engine.tables import DOWN, EMPTY, NONE, UNLIMITED, Tables
from app.solver.hints.sampling.building import florentine, klondike, spider, tidiness, yukon
from app.solver.hints.sampling.building.guide import (
    AND_UP,
    KING_HEIGHT,
    MOVE_MASK,
    Guide,
    first_taker,
    fits,
    has,
    is_run,
    move_up,
    turns_of,
    wanted_by,
)
from app.solver.hints.sampling.building.stock import (
    from_hand,
    hand_card,
    hand_size,
    turn_many,
    turns_to,
)
from app.solver.hints.sampling.building.trained import rating as trained
from app.solver.hints.sampling.building.trained.thrift import play_in_passing
from app.solver.hints.sampling.steps import (
    AS_GOOD_AS_WON,
    ROLLOUT,
    SEARCH,
    THOROUGH,
    TURNS_STOCK,
    below,
    mixed,
    next_random,
)
from app.solver.hints.sampling.styles import Policy
from app.solver.jit import Words, inner

Model = tuple[Tables, Guide]

_KLONDIKE, _FLORENTINE, _YUKON, _SPIDER = map(int, list(Policy)[:4])


def list_steps(model: Model, board: Board, steps: Words, mode: int) -> int:
    tables, guide = model
    empty, comes_round = empty_piles(tables, board), tables.passes == UNLIMITED
    # A rollout knows a stock that comes round again, as the player will after one pass.
    known = comes_round if mode == ROLLOUT else not guide.stock_unseen
    if mode == ROLLOUT and is_won(tables, board):
        return AS_GOOD_AS_WON
    safe = safe_step(tables, board, mode == ROLLOUT and known) if mode != THOROUGH else 0
    if safe:
        steps[0] = safe
        return 1
    if guide.trained and known and mode != THOROUGH:
        listed = trained.rate(tables, guide, board, steps, mode)
    else:
        listed = _by_thumb(tables, guide, board, steps, mode, empty, known)
    if guide.thrifty and mode == SEARCH:
        return play_in_passing(tables, guide, board, steps, listed)
    return listed


@inner
def _by_thumb(
    tables: Tables, guide: Guide, board: Board, steps: Words, mode: int, empty: int, known: bool
) -> int:
    closed = spare_piles(tables, board) if empty & tables.targets & ~tables.foundations else 0
    listed = list_moves(tables, board, steps, closed)
    tidies = mode == SEARCH and guide.policy == _SPIDER
    if tidies:
        listed = tidiness.keep_tidy(tables, board, steps, listed)
    if tidies or mode == THOROUGH:
        return _every_step(tables, board, steps, listed, known)
    if guide.policy == _FLORENTINE:
        return florentine.rate(tables, board, steps, listed, mode == ROLLOUT)
    if guide.policy == _YUKON:
        return yukon.rate(tables, board, steps, listed, empty)
    if guide.policy == _SPIDER:
        return spider.rate(tables, board, steps, listed)
    return klondike.rate(tables, guide, board, steps, listed, empty, known)


@inner
def safe_step(tables: Tables, board: Board, from_stock: bool) -> int:
    """A card for a foundation that nothing can need, or 0."""
    safe = safe_faces(tables, board)
    move = move_up(tables, board, safe)
    if move:
        return move
    if safe and from_stock and tables.draws == 1:
        for index in range(hand_size(tables, board)):
            card = hand_card(tables, board, index)
            if has(safe, card):
                target = first_taker(tables, board, tables.foundations, card)
                return from_hand(tables, turns_to(tables, board, index), target)
    return 0


@inner
def _every_step(tables: Tables, board: Board, steps: Words, listed: int, known: bool) -> int:
    """The legal moves; but of a known stock, each card that plays in place of the next draw."""
    if not listed or count_of(steps[listed - 1]):
        steps[listed] = TURNS_STOCK
        # Where spaces hold up the deal, its step fills them first.
        return listed + (tables.needs_filled != 0 and size(board, tables.stock) > 0)
    if not known or not hand_size(tables, board):
        steps[listed - 1] = TURNS_STOCK
        return listed
    listed -= 1
    for index in range(hand_size(tables, board)):
        card, turns = hand_card(tables, board, index), turns_to(tables, board, index)
        for piles in (tables.foundations, tables.columns):
            target = first_taker(tables, board, piles, card)
            if turns and target != NONE:
                steps[listed] = from_hand(tables, turns, target)
                listed += 1
    return listed


def make_step(model: Model, board: Board, step: int) -> None:
    tables = model[0]
    if step == TURNS_STOCK and tables.needs_filled:
        spider.fill_spaces(tables, board)
    if turns_of(step):
        turn_many(tables, board, turns_of(step))
    move = step & MOVE_MASK
    if step == TURNS_STOCK:
        move = DRAW if size(board, tables.stock) else REDEAL
    if move:
        make_move(tables, board, move)
    if step & AND_UP:
        make_move(tables, board, move_home(tables, board, source_of(move)))


def copy_state(model: Model, board: Board, into: Board) -> None:
    copy_board(board, into)


def key_of(model: Model, board: Board, mode: int) -> int:
    """A rollout can bear a rare mistake, so it looks only at each pile's size and top card."""
    tables, guide = model
    key = 0
    for pile in range(tables.piles):
        if pile != tables.stock and pile != tables.waste:
            word = size(board, pile) << 8 | top(tables, board, pile)
            for depth in range(1, size(board, pile) if mode != ROLLOUT else 0):
                word = word * 1000003 + card_at(tables, board, pile, depth)
            key += mixed(pile if tables.dealt_to else tables.alike[pile], word)
    if tables.stock == NONE:
        return key | 1
    left = size(board, tables.stock)
    if tables.passes != UNLIMITED or (guide.thrifty and mode == SEARCH):
        left |= size(board, REDEALS) << 8
    elif not tables.forced and size(board, tables.waste) % tables.draws == 0:
        # From here the draws fall as they would after a redeal, unless they show new cards.
        left *= guide.stock_unseen and mode != ROLLOUT
    return mixed(key, left) | 1


def cards_left(model: Model, board: Board) -> int:
    tables = model[0]
    left = 0
    for pile in range(tables.piles):
        left += size(board, pile) * has(tables.to_clear, pile)
        if has(tables.columns, pile) and (tables.removes_runs or tables.suits_stay):
            for depth in range(size(board, pile)):
                card, under = (
                    card_at(tables, board, pile, depth),
                    card_at(tables, board, pile, depth + 1),
                )
                if card < EMPTY:
                    left -= under < EMPTY and under == card + 4
                    left -= tables.suits_stay and under == EMPTY and card >> 2 == KING_HEIGHT
    return left


def distance(model: Model, board: Board, mode: int) -> int:
    tables, guide = model
    if mode == SEARCH and guide.policy == _SPIDER:
        return tidiness.disorder(tables, board)
    to_home = wanted_by(tables, board, tables.foundations) if mode == THOROUGH else 0
    total, least_cover = 0, 8 if to_home else 0
    for pile in range(tables.piles):
        count = size(board, pile)
        total += guide.card * count * has(tables.to_clear, pile)
        if pile == tables.stock or pile == tables.waste:
            total += guide.stock * count
        elif count and not has(tables.foundations, pile):
            face_down = misfits = 0
            for depth in range(count):
                card, under = (
                    card_at(tables, board, pile, depth),
                    card_at(tables, board, pile, depth + 1),
                )
                if under == EMPTY:
                    if has(tables.columns, pile):
                        total += guide.foot + guide.low_foot * (card >> 2 != KING_HEIGHT)
                elif under & DOWN:
                    face_down += 1
                elif card & DOWN or not fits(tables, pile, under, card):
                    misfits += 1
                elif not is_run(tables, pile, under, card):
                    total += guide.mixed
                if card < EMPTY and has(to_home, card):
                    least_cover = min(least_cover, depth)
            total += guide.face_down * face_down + guide.misfit * misfits
            total += guide.mess * min(face_down + misfits, 3)
    # A thorough search is after any card at all, so it digs for the nearest.
    return int(total // 2 if mode != THOROUGH else total + least_cover)


def redeals(model: Model, board: Board) -> int:
    return size(board, REDEALS)


def shown(model: Model, board: Board) -> int:
    tables, guide = model
    piles = 0
    for pile in range(tables.piles):
        piles |= (size(board, pile) <= guide.shows_at[pile]) << pile
    return piles


def shuffle(model: Model, random: int) -> int:
    guide = model[1]
    for index in range(1, guide.unseen):
        random = next_random(random)
        other = below(index + 1, random)
        guide.faces[index], guide.faces[other] = guide.faces[other], guide.faces[index]
    return random


def fill_in(model: Model, board: Board) -> None:
    guide = model[1]
    for index in range(guide.unseen):
        board[guide.places[index]] = guide.faces[index]
