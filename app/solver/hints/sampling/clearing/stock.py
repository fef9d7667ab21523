"""The stock and waste of a clearing game."""

from app.solver.hints.sampling.clearing.table import NONE, Table, bit
from app.solver.jit import count_bits, inner, lowest_bit


@inner
def hand_card(table: Table, index: int) -> int:
    """The card at this place in the order of drawing."""
    cards = table.hand
    for _ in range(index):
        cards &= cards - 1
    return lowest_bit(cards) if cards and index >= 0 else NONE


@inner
def waste_top(table: Table) -> int:
    return hand_card(table, table.drawn - 1)


@inner
def can_turn(table: Table) -> bool:
    return bool(table.drawn < count_bits(table.hand) or (table.hand and table.redeals_left))


@inner
def turn(table: Table) -> None:
    """Draw, or redeal if the stock is empty."""
    if table.drawn == count_bits(table.hand):
        table.redeals_left -= 1
        table.drawn = 0
    else:
        table.unseen &= ~bit(hand_card(table, table.drawn))
        table.drawn += 1
