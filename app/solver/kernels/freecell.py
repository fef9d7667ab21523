"""FreeCell and Dozen't Matter: open columns, with or without cells.

A state says what each card lies on, one byte to a card, so columns and cells have no order.
"""

from functools import cache
from typing import NamedTuple

from app.rules.cards import ACE, DECK, Card
from app.rules.game import Game
from app.rules.moves import Transfer
from app.rules.position import Position
from app.rules.sources import Runs
from app.solver.budget import Budget
from app.solver.kernels.explore import explore
from app.solver.kernels.frontier import WON, copy_state, label
from app.solver.kernels.machine import (
    Words,
    count_bits,
    get_byte,
    inner,
    kernel,
    lowest_bit,
    packed_bytes,
    set_byte,
)
from app.solver.kernels.numbering import ALL_CARDS, by_height
from app.solver.kernels.safety import foundation_order, needed_home
from app.solver.line import Line
from app.solver.outcome import Solution

# What a card can lie on besides another card.
TABLE, CELL, HOME = 52, 53, 54
# A state ends with the mask of the cards that are home, that of those on top, and no lateness.
_HOME_MASK, _TOPS = 7, 8


class Deal(NamedTuple):
    columns: int
    cells: int
    runs_move: bool
    hosts: Words
    # The cards that go up before each card: on its own foundation, and for it to be safe.
    earlier: Words
    needed_home: Words
    # The cards that are in each card's way if they lie on it.
    blockers: Words


@inner
def _move(state: Words, card: int, onto: int) -> None:
    state[_TOPS] = (state[_TOPS] | 1 << get_byte(state, card)) & ~(1 << onto) & ALL_CARDS
    set_byte(state, card, onto)
    if onto == HOME:
        state[_TOPS] ^= 1 << card
        state[_HOME_MASK] |= 1 << card


@inner
def _send_up_safe(deal: Deal, state: Words) -> None:
    tops = state[_TOPS]
    while tops:
        card = lowest_bit(tops)
        tops &= tops - 1
        if not (deal.earlier[card] | deal.needed_home[card]) & ~state[_HOME_MASK]:
            _move(state, card, HOME)
            tops = state[_TOPS]


@inner
def _cost(deal: Deal, state: Words) -> int:
    """Counts cards left, breaks in runs, cells in use, and cards in the way of lower ones."""
    tops, left = state[_TOPS], 52 - count_bits(state[_HOME_MASK])
    if not left:
        return WON
    cost, blocking = 1 + 2 * left, 0
    while tops:
        card, above = lowest_bit(tops), 0
        tops &= tops - 1
        while card < TABLE:
            blocking |= above & deal.blockers[card]
            above |= 1 << card
            under = get_byte(state, card)
            cost += 2 * (1 - (deal.hosts[card] >> under & 1))
            card = under
        cost += card == CELL
    return int(cost + 2 * count_bits(blocking))


@kernel
def expand(deal: Deal, parents: Words, stage: int, children: Words) -> int:
    count = 0
    for parent in range(len(parents)):
        state = parents[parent]
        free_cells, column_tops = deal.cells, state[_TOPS]
        tops = state[_TOPS]
        while tops:
            card = lowest_bit(tops)
            tops &= tops - 1
            if get_byte(state, card) == CELL:
                free_cells, column_tops = free_cells - 1, column_tops ^ 1 << card
        free_columns = deal.columns - count_bits(column_tops)
        room = free_cells + 1 << free_columns if deal.runs_move else 1
        room_to_table = (room >> 1 if deal.runs_move else 1) if free_columns else 0
        tops = state[_TOPS]
        while tops:
            card = lowest_bit(tops)
            tops &= tops - 1
            for size in range(1, room + 1):
                under = get_byte(state, card)
                places = deal.hosts[card] & column_tops | int(size <= room_to_table) << TABLE
                if size == 1:
                    places |= int(free_cells > 0) << CELL
                    places |= int(not deal.earlier[card] & ~state[_HOME_MASK]) << HOME
                places &= ~(1 << under)
                while places:
                    onto, child = lowest_bit(places), children[count]
                    places &= places - 1
                    copy_state(state, child)
                    _move(child, card, onto)
                    _send_up_safe(deal, child)
                    label(child, parent, card << 6 | onto, stage + 1, _cost(deal, child))
                    count += 1
                if not deal.hosts[card] >> under & 1:
                    break
                card = under
    return count


def search(game: Game, start: Position, budget: Budget) -> Solution:
    numbering = by_height()
    columns = [name for name in game.sources if name[0] == "t"]
    cells = [name for name in game.sources if name[0] == "c"]
    line = Line(game, start)
    under = dict.fromkeys(numbering.cards, HOME)
    for name in game.sources:
        cards = start.piles[name].cards
        floor = CELL if name in cells else TABLE
        under.update(zip(cards, (floor, *numbering.numbers(cards)), strict=False))
    state = (
        *packed_bytes(under.values()),
        numbering.mask_of_piles(start, game.foundations),
        numbering.mask(filter(None, map(start.top, game.sources))),
        0,
    )
    path = explore(expand, _deal(game, len(columns), len(cells)), state, budget, beam=24)
    for code, after in path.steps:
        card, onto = numbering.cards[code >> 6], code & 63
        if onto == HOME:
            line.play(Transfer(card, "f"))
        else:
            host = numbering.cards[onto] if onto < TABLE else None
            line.move_onto(card, host, cells if onto == CELL else columns)
        line.send_up(numbering.cards_in(after[_HOME_MASK]))
    return Solution(path.verdict, tuple(line.moves))


@cache
def _deal(game: Game, columns: int, cells: int) -> Deal:
    numbering, order = by_height(), game.order
    assert order
    earlier = foundation_order(game, ACE)

    def hosts(card: Card) -> list[Card]:
        return [host for host in DECK if card in order.guests(host, ACE)]

    return Deal(
        columns=columns,
        cells=cells,
        runs_move=isinstance(game.sources["t1"], Runs),
        hosts=numbering.table(hosts),
        earlier=numbering.table(earlier.__getitem__),
        needed_home=needed_home(game, ACE, numbering),
        blockers=numbering.table(
            lambda card: [other for other in DECK if len(earlier[other]) > len(earlier[card])]
        ),
    )
