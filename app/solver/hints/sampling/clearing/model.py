"""A clearing game as the search and the rollouts meet it. `sampling/model.py` says what each is."""

from app.solver.hints.sampling.clearing import aces_up, pairs, streaks
from app.solver.hints.sampling.clearing.stock import hand_card, turn, waste_top
from app.solver.hints.sampling.clearing.table import (
    ACES_UP,
    PAIRS,
    STREAKS,
    Deal,
    Table,
    bit,
    parts_of,
)
from app.solver.hints.sampling.steps import (
    AS_GOOD_AS_WON,
    TURNS_STOCK,
    below,
    mixed,
    next_random,
)
from app.solver.jit import Words, count_bits, lowest_bit


def list_steps(deal: Deal, table: Table, steps: Words, mode: int) -> int:
    if not table.left:
        return AS_GOOD_AS_WON
    if deal.policy == STREAKS:
        return streaks.list_steps(deal, table, steps)
    if deal.policy == PAIRS:
        return pairs.list_steps(deal, table, steps)
    return aces_up.list_steps(deal, table, steps)


def make_step(deal: Deal, table: Table, step: int) -> None:
    card, source, target = parts_of(step)
    if deal.policy == ACES_UP:
        if step == TURNS_STOCK:
            aces_up.deal_row(table)
        else:
            aces_up.shift(table, card, source, target)
    elif step == TURNS_STOCK:
        turn(table)
        table.last = waste_top(table) if deal.policy == STREAKS else 0
    elif deal.policy == STREAKS:
        streaks.continue_streak(deal, table, card)
    else:
        pairs.take_pair(deal, table, card, target)
    if deal.policy == PAIRS:
        table.unseen &= ~bit(hand_card(table, table.drawn))


def copy_state(deal: Deal, table: Table, into: Table) -> None:
    for word in range(len(table.words)):
        into.words[word] = table.words[word]


def key_of(deal: Deal, table: Table, mode: int) -> int:
    key = mixed(table.hand, table.drawn | table.redeals_left << 8 | deal.rank[table.last] << 16)
    key = mixed(mixed(key, table.loose), table.unseen)
    for word in range(7 if deal.policy == ACES_UP else 0):
        key = mixed(key, table.words[word])
    return key | 1


def cards_left(deal: Deal, table: Table) -> int:
    return int(table.left)


def distance(deal: Deal, table: Table, mode: int) -> int:
    return int(table.left)


def redeals(deal: Deal, table: Table) -> int:
    return -int(table.redeals_left)


def shown(deal: Deal, table: Table) -> int:
    return int(deal.unseen & ~table.unseen)


def shuffle(deal: Deal, random: int) -> int:
    unseen = deal.unseen
    for index in range(count_bits(unseen)):
        card = deal.order[index] = lowest_bit(unseen)
        unseen &= unseen - 1
        random = next_random(random)
        other = deal.order[below(index + 1, random)]
        deal.rank[card], deal.rank[other] = deal.rank[other], deal.rank[card]
        deal.suit[card], deal.suit[other] = deal.suit[other], deal.suit[card]
    for rank in range(13):
        deal.of_rank[rank] = deal.beside_rank[rank] = 0
    for card in range(52):
        deal.of_rank[deal.rank[card]] |= bit(card)
    for rank in range(13):
        ranks = deal.neighbours[rank]
        while ranks:
            deal.beside_rank[rank] |= deal.of_rank[lowest_bit(ranks)]
            ranks &= ranks - 1
    return random


def fill_in(deal: Deal, table: Table) -> None:
    """The faces are the deal's, so there is nothing to do."""
