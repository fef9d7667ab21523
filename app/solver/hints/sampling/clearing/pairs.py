"""Clearing by pairs that make 13, in Pyramid."""

from app.solver.hints.sampling.clearing.covers import freed_by, uncovered
from app.solver.hints.sampling.clearing.stock import can_turn, hand_card, waste_top
from app.solver.hints.sampling.clearing.table import AWAY, Deal, Table, bit, matches, step_of
from app.solver.hints.sampling.steps import TURNS_STOCK, rated
from app.solver.jit import Words, count_bits, inner, lowest_bit, subroutine


@subroutine
def list_steps(deal: Deal, table: Table, steps: Words) -> int:
    waste, stock = bit(waste_top(table)), bit(hand_card(table, table.drawn))
    free = uncovered(deal, table.loose, table.loose) | waste | stock
    kings = free & deal.of_rank[12]
    if kings:
        steps[0] = rated(1, step_of(lowest_bit(kings), 0, AWAY))
        return 1
    n = 0
    while free:
        card = lowest_bit(free)
        free &= free - 1
        partners = free & matches(deal, card)
        while partners:
            other = lowest_bit(partners)
            partners &= partners - 1
            both = bit(card) | bit(other)
            loose = table.loose & ~both
            needed = count_bits((matches(deal, card) | matches(deal, other)) & loose)
            merit = 40 - 20 * needed
            if both & table.loose:
                freed = freed_by(deal, card, loose) | freed_by(deal, other, loose)
                merit = 60 + 12 * count_bits(freed) + 2 * (deal.depth[card] + deal.depth[other])
                merit += 4 * (both & waste != 0) + 4 * (both & stock != 0)
            steps[n] = rated(merit, step_of(card, 0, other))
            n += 1
    if can_turn(table):
        steps[n] = rated(10, TURNS_STOCK)
        n += 1
    return n


@inner
def take_pair(deal: Deal, table: Table, card: int, other: int) -> None:
    gone = bit(card) | (0 if other == AWAY else bit(other))
    table.left -= count_bits(gone if deal.clears_hand else gone & table.loose)
    if gone & bit(waste_top(table)):
        table.drawn -= 1
    table.hand &= ~gone
    table.loose &= ~gone
