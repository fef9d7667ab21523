"""A game's declaration as tables of numbers, so that one compiled function serves every game.

Piles are numbered as in `game.pile_names`. A set of piles, or of faces, is a mask of bits.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from app.rules.autoplay import safety_leads
from app.rules.building import IN_SUIT
from app.rules.cards import ACE, ANY_CARD, DECK, NO_CARD, SUITS, Card
from app.rules.game import Game
from app.rules.goals import cards_to_do
from app.rules.piles import DISCARD, STOCK, WASTE, Role
from app.rules.position import Pile, Position, empty
from app.rules.sources import TOP_CARD, AnyFaceUp, Runs
from app.rules.stocks import Gathering, Shuffled, ShuffledPackets, ToColumns, ToWaste
from app.rules.table import Goal
from app.rules.targets import KINGS, Column, Outranked, Pairs, Place, Space
from app.solver.engine import MOST_PILES, can_play
from app.solver.jit import BLOCK

# The byte under a pile's bottom card, and the bit of a face-down card.
EMPTY, DOWN = 52, 64
# The faces of the first suit. Shifted by up to three, they are those of the others.
SUIT = 0x1111111111111
NONE = -1
UNLIMITED = 0

_MASKS = (
    *("columns", "foundations", "cells", "reserves", "sources", "targets"),
    # Piles that take several cards at once; if there is free space; that are free space when empty.
    *("takes_runs", "by_free_space", "spaces"),
    # Piles that the stock deals onto; to be played before it turns; that autoplay takes from.
    *("dealt_to", "forced", "safe_sources"),
    # Piles that a win leaves empty, or where `suits_stay`, empty or holding one whole suit.
    "to_clear",
    # Piles that others overlap; whose top cards outrank. The faces that are discarded alone.
    *("overlapped", "judges", "leaves_alone"),
    # The left ends of rows, in which a place takes what follows its neighbour.
    "row_starts",
)
_NUMBERS = (
    *("piles", "length", "stock", "waste", "discard", "draws", "passes"),
    # The discards that a win needs; the cards in order in rows that it does.
    *("to_discard", "to_order"),
    # The cards that a redeal of the tableau gives a pile; where a board has its shuffles. Or 0.
    *("packet", "orders"),
)
_FLAGS = ("needs_filled", "removes_runs", "suits_stay", "has_pairs", "names_homes", "builds_once")
TABLES = np.dtype(
    [
        *((name, np.int64) for name in _MASKS + _NUMBERS + _FLAGS),
        # By pile: its place on a board; the most cards that it takes; the piles that may take its
        # cards; those with the same rules; the pile that refills it; the one whose top card says
        # what it takes.
        *((name, np.int64, MOST_PILES) for name in ("start", "most", "reaches", "alike")),
        *((name, np.int64, MOST_PILES) for name in ("refilled_from", "judge")),
        # By pile: those that lie on it, and must be empty before it is free; those that it lies on.
        *((name, np.int64, MOST_PILES) for name in ("covered_by", "covers")),
        # By face: those that it is discarded with, and those that it outranks.
        *((name, np.int64, DOWN) for name in ("partners", "outranks")),
        # Where each card of a draw goes.
        ("drawn_to", np.int64, MOST_PILES),
        # By pile and card: the faces that go on the card, and those that it can be lifted with.
        ("takes", np.int64, (MOST_PILES, DOWN)),
        ("carries", np.int64, (MOST_PILES, DOWN)),
        # By foundation and size: the faces still to come. By face: those home before it is safe.
        ("lacks", np.int64, (MOST_PILES, 16)),
        ("needs", np.int64, DOWN),
    ],
    align=True,
)
# A record of type TABLES.
Tables = Any


def face_of(card: Card, base: int = ACE) -> int:
    return (card.rank - base) % 13 * 4 + SUITS.index(card.suit)


def piles_in(mask: int) -> list[int]:
    return [pile for pile in range(MOST_PILES) if mask >> pile & 1]


@cache
def foundation_masks(game: Game, name: str) -> list[int]:
    """The faces that each card of a foundation may have."""
    dealt, rule = _dealt(game), game.foundations[name]
    cards = dealt.piles[name].cards
    first = face_of(cards[0], dealt.base) // 4 if cards else rule.step - 1
    suits = 1 << SUITS.index(rule.suit) if rule.suit else 15
    return [suits << (first + rule.step * index) % 13 * 4 for index in range(rule.size)]


@cache
def tables_for(game: Game) -> Tables:
    assert can_play(game)
    tables = np.zeros(1, TABLES)[0]
    tables["piles"] = len(game.pile_names)
    _declare_piles(game, tables)
    _declare_places(game, tables)
    _declare_moves(game, tables)
    _declare_covers(game, tables)
    _declare_discard(game, tables)
    _declare_stock(game, tables)
    _declare_safety(game, tables)
    return tables


@cache
def _dealt(game: Game) -> Position:
    return game.deal(game.table.pack.cards)


def _piles(game: Game, names: Iterable[str]) -> int:
    return sum(1 << game.pile_names.index(name) for name in names)


def _faces(cards: Iterable[Card]) -> int:
    return sum(1 << face_of(card) for card in cards)


def _declare_piles(game: Game, tables: Tables) -> None:
    table = game.table

    def columns(test: Callable[[Column], bool]) -> list[str]:
        return [n for n, rule in game.targets.items() if isinstance(rule, Column) and test(rule)]

    unfinished = [name for name, role in game.roles.items() if role is not Role.FOUNDATION]
    to_clear = {Goal.TABLEAU_CLEARED: table.tableau.names, Goal.DISCARDED: ()}
    for field, names in {
        "columns": table.tableau.names,
        "foundations": table.names(Role.FOUNDATION),
        "cells": table.names(Role.CELL),
        "reserves": table.names(Role.RESERVE),
        "sources": game.sources,
        "targets": game.targets,
        "takes_runs": columns(lambda rule: True),
        "by_free_space": columns(lambda rule: rule.by_free_space),
        "spaces": columns(lambda rule: rule.when_empty == ANY_CARD),
        "forced": table.forced,
        "row_starts": [row[0] for row in table.rows],
        "to_clear": to_clear.get(table.goal, unfinished),
    }.items():
        tables[field] = _piles(game, names)
    tables["removes_runs"] = table.goal is Goal.RUNS_REMOVED
    tables["suits_stay"] = table.goal is Goal.SUITS_IN_PLACE
    tables["names_homes"] = table.names_foundations
    tables["builds_once"] = _builds_once(game)
    tables["to_order"] = cards_to_do(table) if table.rows else 0

    tables["refilled_from"] = NONE
    spare = table.names(table.tableau.refilled_from)[0] if table.tableau.refilled_from else None
    if spare:
        tables["refilled_from"][piles_in(tables["columns"])] = game.pile_names.index(spare)

    judges = game.targets[DISCARD].judged_by(DISCARD) if DISCARD in game.targets else ()
    is_fixed = table.overlaps or table.rows or isinstance(game.stock, Gathering)

    def kind(name: str) -> object:
        if name in table.tableau.names and is_fixed:
            return name
        rules = game.sources.get(name), game.targets.get(name)
        return game.roles[name], rules, name == spare, name in judges

    for pile, name in enumerate(game.pile_names):
        tables["alike"][pile] = _piles(game, (n for n in game.pile_names if kind(n) == kind(name)))


def _builds_once(game: Game) -> bool:
    """Whether a card has one host and no other place to go but home, and at most Kings a space."""
    table, column = game.table, game.table.tableau.takes
    return (
        table.groups.keys() == {Role.TABLEAU, Role.FOUNDATION}
        and table.goal is Goal.FOUNDATIONS
        and game.builds_whole_suits
        and not table.pack.has_twins
        and not isinstance(game.stock, Gathering)
        and tuple(game.sources) == table.tableau.names
        and table.tableau.gives is TOP_CARD
        and column in (Column(IN_SUIT, KINGS), Column(IN_SUIT, NO_CARD))
    )


def _declare_places(game: Game, tables: Tables) -> None:
    """Each pile gets whole blocks of a board, with room for all that it can come to hold."""
    length = (MOST_PILES // BLOCK + 1) * BLOCK
    stock = game.stock
    is_onto_columns = isinstance(stock, ToColumns | Gathering | ShuffledPackets)
    dealt_to = game.table.tableau.names if is_onto_columns else (WASTE,)
    for pile, name in enumerate(game.pile_names):
        rule, room = game.targets.get(name), len(game.table.pack)
        most = rule.size if isinstance(rule, Space) else 1 if isinstance(rule, Place) else None
        tables["most"][pile] = most or room
        if game.roles[name] is Role.FOUNDATION:
            room = 13
        elif name not in (STOCK, *dealt_to) and (rule is None or most):
            room = max(_dealt(game).size(name), most or 0)
        tables["start"][pile] = length
        length += (room // BLOCK + 1) * BLOCK
    tables["orders"] = length if stock.shuffles else 0
    tables["length"] = length + math.ceil(EMPTY * stock.shuffles / BLOCK) * BLOCK


def _declare_moves(game: Game, tables: Tables) -> None:
    """Ask each pile's own rules what goes on every card, and what lifts with it."""
    bare = empty(game.pile_names)

    def holding(name: str, *cards: Card) -> Position:
        return Position(bare | {name: Pile(cards)})

    def takes_from(target: str, source: str) -> bool:
        rule, role = game.targets[target], game.roles[source]
        if isinstance(rule, Space) and rule.only_from not in (None, role):
            return False
        return target != source and not (target in game.foundations and role is Role.FOUNDATION)

    for pile, name in enumerate(game.pile_names):
        tables["reaches"][pile] = _piles(game, (n for n in game.targets if takes_from(n, name)))
        takes, carries = tables["takes"][pile], tables["carries"][pile]
        target, source = game.targets.get(name), game.sources.get(name)
        judge = target.judged_by(name)[0] if isinstance(target, Place) else name
        tables["judge"][pile] = game.pile_names.index(judge)
        first = piles_in(tables["alike"][pile])[0]
        if name in game.foundations:
            masks = foundation_masks(game, name)
            for size, (tops, mask) in enumerate(pairwise([1 << EMPTY, *masks])):
                takes[piles_in(tops)], tables["lacks"][pile, size] = mask, sum(masks[size:])
        elif first < pile:
            takes[:], carries[:] = tables["takes"][first], tables["carries"][first]
        else:
            if isinstance(target, Column | Space | Place):
                takes[EMPTY] = _faces(target.wants(holding(judge), name))
            for under in DECK:
                if target and name != DISCARD:
                    takes[face_of(under)] = _faces(target.wants(holding(judge, under), name))
                if isinstance(source, Runs | AnyFaceUp):
                    lifted = (c for c in DECK if source.reach(holding(name, under, c), name) == 2)
                    carries[face_of(under)] = _faces(lifted)


def _declare_covers(game: Game, tables: Tables) -> None:
    for name, over in game.table.overlaps.covers.items() if game.table.overlaps else ():
        pile = game.pile_names.index(name)
        tables["overlapped"] |= 1 << pile
        tables["covered_by"][pile] = _piles(game, over)
        tables["covers"][piles_in(_piles(game, over))] |= 1 << pile


def _declare_discard(game: Game, tables: Tables) -> None:
    rule, faces = game.targets.get(DISCARD), [face_of(card) for card in DECK]
    tables["discard"] = game.pile_names.index(DISCARD) if rule else NONE
    tables["to_discard"] = cards_to_do(game.table) if game.table.goal is Goal.DISCARDED else 0
    if isinstance(rule, Pairs):
        tables["has_pairs"] = True
        tables["leaves_alone"] = _faces(rule.wants(_dealt(game), DISCARD))
        tables["partners"][faces] = [_faces(rule.partners(card)) for card in DECK]
    elif isinstance(rule, Outranked):
        tables["judges"] = _piles(game, rule.columns)
        tables["outranks"][faces] = [_faces(rule.lower(card)) for card in DECK]


def _declare_stock(game: Game, tables: Tables) -> None:
    stock, names = game.stock, game.pile_names
    tables["stock"], tables["waste"] = (
        names.index(n) if n in names else NONE for n in (STOCK, WASTE)
    )
    tables["passes"] = 1 + stock.shuffles
    if isinstance(stock, ToWaste):
        tables["passes"] = stock.passes or UNLIMITED
        tables["draws"], tables["drawn_to"] = stock.cards, tables["waste"]
    elif isinstance(stock, ToColumns):
        tables["needs_filled"] = stock.needs_filled
        tables["draws"], tables["dealt_to"] = len(stock.columns), _piles(game, stock.columns)
        tables["drawn_to"][: len(stock.columns)] = [names.index(name) for name in stock.columns]
    elif isinstance(stock, Gathering):
        tables["packet"], tables["passes"] = stock.packet, UNLIMITED
    elif isinstance(stock, Shuffled):
        tables["packet"] = stock.packet if isinstance(stock, ShuffledPackets) else 1


def _declare_safety(game: Game, tables: Tables) -> None:
    """Autoplay's `is_safe`, as masks."""
    if game.order is None or not game.foundations or game.table.names_foundations:
        return
    regroups = isinstance(game.stock, ToWaste) and game.stock.cards > 1
    held = [*game.foundations, *[WASTE] * regroups]
    if not isinstance(game.stock, Gathering):
        tables["safe_sources"] = _piles(game, (name for name in game.sources if name not in held))
        tables["safe_sources"] &= ~tables["overlapped"]
    for card in DECK:
        if game.builds_whole_suits:
            leads = safety_leads(game)
            needs = _faces(c for c in DECK if c.rank + leads[card.suit, c.suit] <= card.rank)
        else:
            needs = _faces(game.order.guests(card, ACE))
        tables["needs"][face_of(card)] = needs
