"""Moves in the games that build on columns and foundations.

Klondike, Canfield and Stonewall move runs; Florentine moves single cards around its cross.
"""

from app.solver.hints.sampling.compiling import compiled
from app.solver.hints.sampling.piles import (
    can_turn,
    comes_this_pass,
    empty_column,
    host_column,
    is_safe,
    lay,
    lift,
    send_home,
    take_from_hand,
    wanted_home,
    waste_top,
)
from app.solver.hints.sampling.table import (
    AND_UP,
    CENTRE,
    DRAW,
    FROM_HAND,
    FROM_HOME,
    FROM_LOOSE,
    HOME,
    NONE,
    UNLIMITED,
    Deal,
    Ints,
    Table,
    bit,
    pack,
)
from app.solver.kernels.machine import count_bits, highest_bit, lowest_bit


@compiled
def _free_reserve(deal: Deal, table: Table) -> int:
    return bit(highest_bit(table.loose)) if deal.stacked_reserve else int(table.loose)


@compiled
def _safe_move(deal: Deal, table: Table, from_hand: int, same_colour_lead: int) -> int:
    """A move home that cannot hurt, or 0."""
    wanted = wanted_home(deal, table)
    for column in range(deal.columns):
        top = table.top[column]
        if wanted & bit(top) and is_safe(deal, table, top, same_colour_lead):
            return pack(1, top, column, HOME)
    cards = wanted & (_free_reserve(deal, table) | from_hand)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if is_safe(deal, table, card, same_colour_lead):
            return pack(1, card, FROM_HAND if from_hand & bit(card) else FROM_LOOSE, HOME)
    return 0


@compiled
def run_moves(deal: Deal, table: Table, moves: Ints, sampled: bool, take_down: bool) -> int:
    """List the moves and give their number. Draws are left implied where that loses nothing."""
    blind = table.redeals_left != UNLIMITED if sampled else table.hand & table.unseen != 0
    free_hand = 0
    if deal.draw == 1:
        cycles = sampled and table.redeals_left == UNLIMITED
        free_hand = table.hand if cycles else bit(waste_top(table))
    safe = _safe_move(deal, table, free_hand, 3)
    if safe:
        moves[0] = safe
        return 1

    to_home, to_host = wanted_home(deal, table), 0
    for column in range(deal.columns):
        if table.top[column] != NONE:
            to_host |= deal.guests[table.top[column]]
    space = empty_column(deal, table)
    to_space = 0 if space == NONE else deal.of_rank[12] if deal.kings_only else -1
    reserve = _free_reserve(deal, table)
    # Cards whose moving would get the game on, if only they had somewhere to go.
    waiting = reserve if deal.stacked_reserve else 0

    n = 0
    for column in range(deal.columns):
        card = table.top[column]
        if card == NONE:
            continue
        top, under = card, table.under[card]
        while under != NONE and not table.unseen & bit(under) and deal.guests[under] & bit(card):
            if to_home & bit(under):
                waiting |= bit(card)
                if (to_host | to_space) & bit(card):
                    target = host_column(deal, table, card) if to_host & bit(card) else space
                    moves[n] = pack(10, card, column, target) | AND_UP
                    n += 1
            card, under = under, table.under[under]
        merit = 90
        if under != NONE:
            merit = 100 if table.unseen & bit(under) else 80
            deeper = under
            while deeper != NONE:
                merit += 4
                deeper = table.under[deeper]
        elif deal.kings_only:
            merit = 60 if space == NONE else 0
        if to_home & bit(top):
            moves[n] = pack(merit + 1 if top == card and merit else 64, top, column, HOME)
            n += 1
        if merit:
            waiting |= bit(card)
            if to_host & bit(card):
                moves[n] = pack(merit, card, column, host_column(deal, table, card))
                n += 1
            elif to_space & bit(card) and under != NONE:
                moves[n] = pack(merit if deal.kings_only else merit - 35, card, column, space)
                n += 1

    playable = to_home | to_host | to_space
    held = deal.reserve_first and reserve & playable != 0
    hand = bit(waste_top(table)) if blind or held else table.hand
    # Spare cards that take a waiting card, and those that lead down to one through other spares.
    direct = bridges = links = _hosts(deal, waiting & ~to_host) & (hand | reserve)
    while links:
        links = _hosts(deal, links & ~to_host) & (hand | reserve)
        bridges |= links
    # A card that stays within reach loses nothing by waiting until it is needed.
    patient = 0 if deal.stacked_reserve else reserve
    if deal.draw == 1 and table.redeals_left == UNLIMITED:
        patient |= hand
    # With few passes, a card that is not played now may never come again.
    plain = 16 if table.redeals_left == UNLIMITED else 80
    to_column = (to_host | to_space) & (bridges | ~patient)
    cards = (to_home | to_column) & (hand | reserve)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        source, bonus = FROM_LOOSE, 70 if deal.stacked_reserve else 0
        if hand & bit(card):
            source, bonus = FROM_HAND, _hand_bonus(deal, table, card)
            if bonus == _OUT_OF_REACH:
                continue
        if to_home & bit(card):
            moves[n] = pack(bonus + 45, card, source, HOME)
            n += 1
        if to_column & bit(card):
            merit = bonus + (90 if direct & bit(card) else 72 if bridges & bit(card) else plain)
            if to_host & bit(card):
                moves[n] = pack(merit, card, source, host_column(deal, table, card))
            elif deal.kings_only:
                moves[n] = pack(merit, card, source, space)
            else:
                moves[n] = pack(merit - 30 + deal.rank[card], card, source, space)
            n += 1

    if take_down:
        for suit in range(4):
            card = deal.card[suit, table.home[suit] - 1] if table.home[suit] else NONE
            if to_host & bit(card) and not is_safe(deal, table, card, 3):
                moves[n] = pack(2, card, FROM_HOME, host_column(deal, table, card))
                n += 1
    if blind and not held and can_turn(table):
        moves[n] = pack(1, 0, 0, DRAW)
        n += 1
    return n


_OUT_OF_REACH = -1000


@compiled
def _hand_bonus(deal: Deal, table: Table, card: int) -> int:
    """What a card's place in the stock adds to the merit of playing it."""
    index = count_bits(table.hand & (bit(card) - 1))
    now = comes_this_pass(deal, table, index)
    if not now and not (table.redeals_left and (deal.draw == 1 or index % 3 == 2)):
        return _OUT_OF_REACH
    # Taking an early card regroups the later draws, and so brings more cards within reach.
    return -index // 2 if deal.draw == 3 and table.redeals_left == UNLIMITED else 0


@compiled
def _hosts(deal: Deal, cards: int) -> int:
    hosts = 0
    while cards:
        hosts |= deal.hosts[lowest_bit(cards)]
        cards &= cards - 1
    return hosts


@compiled
def cross_moves(deal: Deal, table: Table, moves: Ints, sampled: bool) -> int:
    waste = waste_top(table)
    safe = _safe_move(deal, table, bit(waste), 2)
    if safe:
        moves[0] = safe
        return 1
    to_home, space = wanted_home(deal, table), empty_column(deal, table)
    n = 0
    for place in range(6):
        if place < 4:
            card, source = table.top[place], place
        elif place == 4:
            card, source = (lowest_bit(table.loose) if table.loose else NONE), FROM_LOOSE
        else:
            card, source = waste, FROM_HAND
        if card == NONE:
            continue
        rank, under = deal.rank[card], table.under[card]
        if to_home & bit(card):
            moves[n] = pack(208 - 2 * rank, card, source, HOME)
            n += 1
        # In a sample, a card leaves its host only to let the host go home.
        if under != NONE and sampled and not to_home & bit(under):
            continue
        # How many cards must go home before this one.
        lead = rank - table.home[deal.suit[card]]
        extra = AND_UP if under != NONE and sampled else 0
        for column in range(4):
            top = table.top[column]
            if top != NONE and deal.guests[top] & bit(card):
                merit = 148 if place < 4 else 120 if place == 4 else 100
                merit += 4 * (deal.suit[top] == deal.suit[card]) + 4 * lead
                moves[n] = pack(merit, card, source, column) | extra
                n += 1
        if space != NONE and (place >= 4 or under != NONE):
            merit = 110 if place < 4 else 62 if place == 4 else 38
            moves[n] = pack(merit, card, source, space) | extra
            n += 1
        if place == 5 and not table.loose:
            moves[n] = pack(132 - 14 * lead, card, source, CENTRE)
            n += 1
    if can_turn(table):
        moves[n] = pack(40, 0, 0, DRAW)
        n += 1
    return n


@compiled
def build(deal: Deal, table: Table, card: int, source: int, target: int, and_up: bool) -> None:
    topmost = card
    if source == FROM_HAND:
        take_from_hand(deal, table, card)
    elif source == FROM_LOOSE:
        _take_from_reserve(deal, table, card)
    elif source == FROM_HOME:
        table.home[deal.suit[card]] -= 1
        table.left += 1
    else:
        topmost = lift(table, source, card)
    if target == HOME:
        send_home(deal, table, card)
    elif target == CENTRE:
        table.loose = bit(card)
    else:
        lay(table, target, card, topmost)
    if and_up:
        send_home(deal, table, lift(table, source, table.top[source]))
    if deal.stacked_reserve and source < FROM_HAND and table.top[source] == NONE and table.loose:
        table.top[source] = highest_bit(table.loose)
        _take_from_reserve(deal, table, table.top[source])


@compiled
def _take_from_reserve(deal: Deal, table: Table, card: int) -> None:
    table.loose &= ~bit(card)
    table.unseen &= ~_free_reserve(deal, table)
