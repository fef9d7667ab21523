"""Moves in the games whose stock deals onto the columns: Scorpion and Aces Up."""

from app.solver.hints.sampling.compiling import compiled
from app.solver.hints.sampling.piles import empty_column, lay, lift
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
from app.solver.kernels.machine import lowest_bit


@compiled
def deal_row(deal: Deal, table: Table) -> None:
    for column in range(deal.draw):
        card = lowest_bit(table.hand)
        table.hand &= ~bit(card)
        table.unseen &= ~bit(card)
        lay(table, column, card, card)


@compiled
def scorpion_moves(deal: Deal, table: Table, moves: Ints) -> int:
    wanted = tops = 0
    for column in range(7):
        tops |= bit(table.top[column])
        if table.top[column] != NONE:
            wanted |= deal.guests[table.top[column]]
    space = empty_column(deal, table)
    if space != NONE:
        wanted |= deal.of_rank[12]
    n = 0
    for column in range(7):
        card = table.top[column]
        while card != NONE and not table.unseen & bit(card):
            under = table.under[card]
            if wanted & bit(card):
                target = space if under != NONE else column
                if deal.rank[card] < 12:
                    host = deal.card[deal.suit[card], deal.rank[card] + 1]
                    target = 0
                    while table.top[target] != host:
                        target += 1
                if target != column:
                    merit = _scorpion_merit(deal, table, card)
                    moves[n] = pack(merit, card, column, target)
                    n += 1
            card = under
    if table.hand:
        moves[n] = pack(1, 0, 0, DRAW)
        n += 1
    return n


@compiled
def _scorpion_merit(deal: Deal, table: Table, card: int) -> int:
    under = table.under[card]
    merit = 40 - 8 * (deal.rank[card] == 12)
    if under == NONE:
        return int(merit + 26)
    if table.unseen & bit(under):
        return int(merit + 40)
    # An Ace left on top takes nothing, and so shuts its column.
    if deal.rank[under] == 0:
        return int(merit - 20)
    return int(merit - 16 * (deal.guests[under] & (table.unseen | table.hand) != 0))


@compiled
def scorpion_left(deal: Deal, table: Table) -> int:
    """How many cards do not yet lie where they must end."""
    left = 52
    for column in range(7):
        card = table.top[column]
        while card != NONE and not table.unseen & bit(card):
            under = table.under[card]
            if under == NONE:
                left -= deal.rank[card] == 12
            elif deal.guests[under] & bit(card) and not table.unseen & bit(under):
                left -= 1
            card = under
    return left


@compiled
def _height(deal: Deal, card: int) -> int:
    """Aces are high."""
    return int((deal.rank[card] + 12) % 13)


@compiled
def _outranks(deal: Deal, card: int, other: int) -> bool:
    if card == NONE or other == NONE or deal.suit[card] != deal.suit[other]:
        return False
    return _height(deal, card) > _height(deal, other)


@compiled
def aces_up_moves(deal: Deal, table: Table, moves: Ints) -> int:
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
        moves[0] = pack(1, table.top[beaten], beaten, HOME)
        return 1
    n = 0
    space = empty_column(deal, table)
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
        moves[n] = pack(merit, card, column, space)
        n += 1
    if table.hand and not n:
        moves[n] = pack(1, 0, 0, DRAW)
        n += 1
    return n


@compiled
def shift(table: Table, card: int, source: int, target: int) -> None:
    topmost = lift(table, source, card)
    if target == HOME:
        table.left -= 1
    else:
        lay(table, target, card, topmost)
