"""One way to list, make and recognise moves, whatever the family of the game."""

from app.solver.hints.sampling import building, clearing, columns
from app.solver.hints.sampling.compiling import compiled
from app.solver.hints.sampling.piles import hand_card, turn, waste_top
from app.solver.hints.sampling.table import (
    ACES_UP,
    AND_UP,
    CROSS,
    DRAW,
    PAIRS,
    RUNS,
    SCORPION,
    STREAKS,
    UNLIMITED,
    Deal,
    Ints,
    Table,
    bit,
    unpack,
)

_MIX = 0x2545F4914F6CDD1D


@compiled
def list_moves(deal: Deal, table: Table, moves: Ints, sampled: bool, take_down: bool) -> int:
    if deal.family == RUNS:
        return building.run_moves(deal, table, moves, sampled, take_down)
    if deal.family == CROSS:
        return building.cross_moves(deal, table, moves, sampled)
    if deal.family == STREAKS:
        return clearing.streak_moves(deal, table, moves)
    if deal.family == PAIRS:
        return clearing.pair_moves(deal, table, moves)
    if deal.family == SCORPION:
        return columns.scorpion_moves(deal, table, moves)
    return columns.aces_up_moves(deal, table, moves)


@compiled
def make_move(deal: Deal, table: Table, move: int) -> None:
    card, source, target = unpack(move)
    family = deal.family
    if family in (SCORPION, ACES_UP):
        if target == DRAW:
            columns.deal_row(deal, table)
        else:
            columns.shift(table, card, source, target)
        if family == SCORPION:
            table.left = columns.scorpion_left(deal, table)
    elif target == DRAW:
        turn(deal, table)
        if family == STREAKS:
            table.last = waste_top(table)
    elif family == STREAKS:
        clearing.continue_streak(deal, table, card)
    elif family == PAIRS:
        clearing.take_pair(deal, table, card, target)
    else:
        building.build(deal, table, card, source, target, move & AND_UP != 0)
    if family == PAIRS:
        table.unseen &= ~bit(hand_card(table, table.drawn))


@compiled
def key_of(deal: Deal, table: Table) -> int:
    """A hash that forgets what cannot matter, such as the order of like columns."""
    drawn = table.drawn
    if table.redeals_left == UNLIMITED and not deal.reserve_first and drawn % deal.draw == 0:
        drawn = 0
    last = deal.rank[table.last] if deal.family == STREAKS else 0
    key = _mixed(table.hand, drawn | table.redeals_left << 8 | last << 16)
    key = _mixed(_mixed(key, table.loose), table.unseen)
    dealt_onto = deal.family in (SCORPION, ACES_UP) and table.hand
    for word in range(8 if dealt_onto else 7):
        key = _mixed(key, table.words[word])
    return key | 1


@compiled
def _mixed(key: int, word: int) -> int:
    key = (key * _MIX + word) * _MIX
    return key ^ (key >> 32 & 0xFFFFFFFF)
