"""Moves in the games that clear cards: Golf and TriPeaks by streaks, Pyramid by pairs."""

from app.solver.hints.sampling.compiling import compiled
from app.solver.hints.sampling.piles import can_turn, hand_card, waste_top
from app.solver.hints.sampling.table import (
    DRAW,
    HOME,
    NONE,
    Deal,
    Ints,
    Table,
    bit,
    pack,
)
from app.solver.kernels.machine import count_bits, lowest_bit


@compiled
def _uncovered(deal: Deal, cards: int, loose: int) -> int:
    """Those of the cards that no loose card lies over."""
    free = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if not deal.covers[card] & loose:
            free |= bit(card)
    return free


@compiled
def _freed(deal: Deal, card: int, loose: int) -> int:
    """The cards that come free as this one leaves the others."""
    return _uncovered(deal, deal.beneath[card] & loose, loose)


@compiled
def streak_moves(deal: Deal, table: Table, moves: Ints) -> int:
    n = 0
    free = _uncovered(deal, table.loose, table.loose)
    cards = free & deal.guests[table.last]
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        loose = table.loose & ~bit(card)
        freed = _freed(deal, card, loose)
        length = _streak_length(deal, card, (free | freed) & loose, loose, table.unseen)
        merit = 34 + 14 * count_bits(freed) + 12 * deal.depth[card]
        # Where cards lie face down, turning them up matters more than the streak in sight.
        merit += (4 if table.unseen & loose else 16) * length
        # A rank is hard to clear when it is common on the table and its neighbours are rare.
        merit += 8 * count_bits(deal.of_rank[deal.rank[card]] & loose & ~table.unseen)
        merit -= 8 * count_bits(deal.guests[card] & table.unseen)
        merit += 32 * (deal.neighbours[deal.rank[card]] == 0)
        moves[n] = pack(max(merit, 2), card, 0, HOME)
        n += 1
    if can_turn(table):
        moves[n] = pack(1, 0, 0, DRAW)
        n += 1
    return n


@compiled
def _streak_length(deal: Deal, card: int, free: int, loose: int, unseen: int) -> int:
    """The most seen cards that follow this one, when all but the first are taken as they come."""
    longest = 0
    seconds = free & deal.guests[card] & ~unseen
    while seconds:
        follower, reach, rest, length = lowest_bit(seconds), free, loose, 0
        seconds &= seconds - 1
        while follower != NONE:
            length += 1
            rest &= ~bit(follower)
            reach = (reach | _freed(deal, follower, rest)) & rest
            options = reach & deal.guests[follower] & ~unseen
            follower = lowest_bit(options) if options else NONE
        longest = max(longest, length)
    return longest


@compiled
def continue_streak(deal: Deal, table: Table, card: int) -> None:
    table.loose &= ~bit(card)
    table.unseen &= ~_freed(deal, card, table.loose)
    table.last = card
    table.left -= 1


@compiled
def pair_moves(deal: Deal, table: Table, moves: Ints) -> int:
    waste, stock = bit(waste_top(table)), bit(hand_card(table, table.drawn))
    free = _uncovered(deal, table.loose, table.loose) | waste | stock
    kings = free & deal.of_rank[12]
    if kings:
        moves[0] = pack(1, lowest_bit(kings), 0, HOME)
        return 1
    n = 0
    while free:
        card = lowest_bit(free)
        free &= free - 1
        partners = free & deal.guests[card]
        while partners:
            other = lowest_bit(partners)
            partners &= partners - 1
            both = bit(card) | bit(other)
            loose = table.loose & ~both
            needed = count_bits((deal.guests[card] | deal.guests[other]) & loose)
            merit = 40 - 20 * needed
            if both & table.loose:
                freed = _freed(deal, card, loose) | _freed(deal, other, loose)
                merit = 60 + 12 * count_bits(freed) + 2 * (deal.depth[card] + deal.depth[other])
                merit += 4 * (both & waste != 0) + 4 * (both & stock != 0)
            moves[n] = pack(merit, card, 0, other)
            n += 1
    if can_turn(table):
        moves[n] = pack(10, 0, 0, DRAW)
        n += 1
    return n


@compiled
def take_pair(deal: Deal, table: Table, card: int, other: int) -> None:
    gone = bit(card) | (0 if other == HOME else bit(other))
    table.left -= count_bits(gone if deal.clears_hand else gone & table.loose)
    if gone & bit(waste_top(table)):
        table.drawn -= 1
    table.hand &= ~gone
    table.loose &= ~gone
