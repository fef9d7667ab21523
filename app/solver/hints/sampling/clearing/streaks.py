"""Clearing by streaks, one rank up or down: Golf, TriPeaks and Black Hole."""

from app.solver.hints.sampling.clearing.covers import freed_by, uncovered
from app.solver.hints.sampling.clearing.stock import can_turn
from app.solver.hints.sampling.clearing.table import AWAY, NONE, Deal, Table, bit, matches, step_of
from app.solver.hints.sampling.steps import TURNS_STOCK, rated
from app.solver.jit import Words, count_bits, inner, lowest_bit, subroutine


@subroutine
def list_steps(deal: Deal, table: Table, steps: Words) -> int:
    n = 0
    free = uncovered(deal, table.loose, table.loose)
    cards = free & matches(deal, table.last)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        loose = table.loose & ~bit(card)
        freed = freed_by(deal, card, loose)
        length = _streak_length(deal, card, (free | freed) & loose, loose, table.unseen)
        merit = 34 + 14 * count_bits(freed) + 12 * deal.depth[card]
        # Where cards lie face down, turning them up matters more than the streak in sight.
        merit += (4 if table.unseen & loose else 16) * length
        # A rank is hard to clear when it is common on the table and its neighbours are rare.
        merit += 8 * count_bits(deal.of_rank[deal.rank[card]] & loose & ~table.unseen)
        merit -= 8 * count_bits(matches(deal, card) & table.unseen)
        merit += 32 * (deal.neighbours[deal.rank[card]] == 0)
        steps[n] = rated(max(merit, 2), step_of(card, 0, AWAY))
        n += 1
    if can_turn(table):
        steps[n] = rated(1, TURNS_STOCK)
        n += 1
    return n


@inner
def _streak_length(deal: Deal, card: int, free: int, loose: int, unseen: int) -> int:
    """The most seen cards that follow this one, when all but the first are taken as they come."""
    longest = 0
    seconds = free & matches(deal, card) & ~unseen
    while seconds:
        follower, reach, rest, length = lowest_bit(seconds), free, loose, 0
        seconds &= seconds - 1
        while follower != NONE:
            length += 1
            rest &= ~bit(follower)
            reach = (reach | freed_by(deal, follower, rest)) & rest
            options = reach & matches(deal, follower) & ~unseen
            follower = lowest_bit(options) if options else NONE
        longest = max(longest, length)
    return longest


@inner
def continue_streak(deal: Deal, table: Table, card: int) -> None:
    table.loose &= ~bit(card)
    table.unseen &= ~freed_by(deal, card, table.loose)
    table.last = card
    table.left -= 1
