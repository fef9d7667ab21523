"""Taking cards from the piles of a compact table, and putting them down."""

from app.solver.hints.sampling.compiling import compiled
from app.solver.hints.sampling.table import (
    NONE,
    UNLIMITED,
    Deal,
    Table,
    bit,
    is_red,
)
from app.solver.kernels.machine import count_bits, lowest_bit


@compiled
def hand_card(table: Table, index: int) -> int:
    """The card at this place in the order of drawing."""
    cards = table.hand
    for _ in range(index):
        cards &= cards - 1
    return lowest_bit(cards) if cards and index >= 0 else NONE


@compiled
def waste_top(table: Table) -> int:
    return hand_card(table, table.drawn - 1)


@compiled
def can_turn(table: Table) -> bool:
    return bool(table.drawn < count_bits(table.hand) or (table.hand and table.redeals_left))


@compiled
def spend_redeal(table: Table) -> None:
    table.redeals_made += 1
    if table.redeals_left != UNLIMITED:
        table.redeals_left -= 1


@compiled
def turn(deal: Deal, table: Table) -> None:
    """Draw, or redeal if the stock is empty."""
    size = count_bits(table.hand)
    if table.drawn == size:
        spend_redeal(table)
        table.drawn = 0
        return
    for _ in range(min(deal.draw, size - table.drawn)):
        table.unseen &= ~bit(hand_card(table, table.drawn))
        table.drawn += 1


@compiled
def take_from_hand(deal: Deal, table: Table, card: int) -> None:
    """Turn the stock until the card is on top of the waste, and take it."""
    index = count_bits(table.hand & (bit(card) - 1))
    if not comes_this_pass(deal, table, index):
        spend_redeal(table)
    table.hand &= ~bit(card)
    table.unseen &= ~bit(card)
    table.drawn = index


@compiled
def comes_this_pass(deal: Deal, table: Table, index: int) -> bool:
    ahead = index + 1 - table.drawn
    if ahead < 0:
        return False
    return bool(deal.draw == 1 or ahead % 3 == 0 or index + 1 == count_bits(table.hand))


@compiled
def lift(table: Table, column: int, card: int) -> int:
    """Take the card and all on it from its column. Gives the topmost of them."""
    topmost, under = table.top[column], table.under[card]
    table.top[column] = under
    table.under[card] = NONE
    table.unseen &= ~bit(under)
    return int(topmost)


@compiled
def lay(table: Table, column: int, card: int, topmost: int) -> None:
    table.under[card] = table.top[column]
    table.top[column] = topmost


@compiled
def send_home(deal: Deal, table: Table, card: int) -> None:
    table.home[deal.suit[card]] += 1
    table.left -= 1


@compiled
def wanted_home(deal: Deal, table: Table) -> int:
    cards = 0
    for suit in range(4):
        cards |= bit(deal.card[suit, table.home[suit]])
    return cards


@compiled
def is_safe(deal: Deal, table: Table, card: int, same_colour_lead: int) -> bool:
    """Whether no card can still need this one to lie on."""
    red = is_red(deal.suit[card])
    for suit in range(4):
        lead = same_colour_lead if is_red(suit) == red else 2
        if deal.rank[card] >= table.home[suit] + lead:
            return False
    return True


@compiled
def host_column(deal: Deal, table: Table, card: int) -> int:
    """The first column whose top card takes this one."""
    for column in range(deal.columns):
        top = table.top[column]
        if top != NONE and deal.guests[top] & bit(card):
            return column
    return NONE


@compiled
def empty_column(deal: Deal, table: Table) -> int:
    for column in range(deal.columns):
        if table.top[column] == NONE:
            return column
    return NONE
