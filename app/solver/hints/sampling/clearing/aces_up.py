"""Clearing by outranking, in Aces Up."""

from app.solver.hints.sampling.clearing.table import AWAY, NONE, Deal, Table, bit, step_of
from app.solver.hints.sampling.steps import TURNS_STOCK, rated
from app.solver.jit import Words, inner, lowest_bit, subroutine


@inner
def _height(deal: Deal, card: int) -> int:
    """Aces are high."""
    return int((deal.rank[card] + 12) % 13)


@inner
def _outranks(deal: Deal, card: int, other: int) -> bool:
    if card == NONE or other == NONE or deal.suit[card] != deal.suit[other]:
        return False
    return _height(deal, card) > _height(deal, other)


@subroutine
def list_steps(deal: Deal, table: Table, steps: Words) -> int:
    beaten = NONE
    for column in range(4):
        for other in range(4):
            card = table.top[column]
            # Lowest first, so that the middle one of three is still there for what that uncovers.
            if _outranks(deal, table.top[other], card) and (
                beaten == NONE or _outranks(deal, table.top[beaten], card)
            ):
                beaten = column
    if beaten != NONE:
        steps[0] = rated(1, step_of(table.top[beaten], beaten, AWAY))
        return 1
    n = 0
    space = NONE
    for column in range(3, -1, -1):
        if table.top[column] == NONE:
            space = column
    for column in range(4):
        card = table.top[column]
        if space == NONE or card == NONE or table.under[card] == NONE:
            continue
        under = table.under[card]
        merit = 100 + 32 * (deal.rank[card] == 0) - 8 * (deal.rank[under] == 0)
        merit += 4 * (table.under[under] == NONE)
        for other in range(4):
            if _outranks(deal, table.top[other], under):
                merit += 108 + 20 * (table.under[under] == NONE)
            if other != column and _outranks(deal, under, table.top[other]):
                merit += 52 + 20 * (table.under[table.top[other]] == NONE)
        merit += 96 * _outranks(deal, under, card)
        steps[n] = rated(merit, step_of(card, column, space))
        n += 1
    if table.hand and not n:
        steps[n] = rated(1, TURNS_STOCK)
        n += 1
    return n


@inner
def shift(table: Table, card: int, source: int, target: int) -> None:
    table.top[source], table.under[card] = table.under[card], NONE
    if target == AWAY:
        table.left -= 1
    else:
        table.top[target] = card


@inner
def deal_row(table: Table) -> None:
    for column in range(4):
        card = lowest_bit(table.hand)
        table.hand &= ~bit(card)
        table.unseen &= ~bit(card)
        table.under[card], table.top[column] = table.top[column], card
