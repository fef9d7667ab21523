"""Which cards can help which, read from the declared table.

A card's hosts are those that it goes on or leaves with, and its guests those that it is a host of.
Its peers have the same hosts and guests: in Klondike, the two red Sevens are peers.
"""

from functools import cache
from typing import Any

import numpy as np

from app.rules.game import Game
from app.rules.goals import cards_to_do
from app.solver.engine import MOST_PILES
from app.solver.engine.tables import DOWN, EMPTY, NONE, Tables, piles_in, tables_for

FACES = range(EMPTY)
# What the player would pay in points for a win.
_POINTS_OF_A_WIN = 10_000
RELATIONS = np.dtype(
    [
        # Piles whose cards are out of play; of which only the top card is in play; where a change
        # can be progress.
        *((name, np.int64) for name in ("gone", "top_only", "gains")),
        ("cards_to_do", np.int64),
        # The share of a win's worth that a redeal costs, where it costs points.
        ("redeal_cost", np.float64),
        # By face: what may be built on it, and what is then in order; its hosts, guests and peers.
        *((name, np.int64, DOWN) for name in ("fits", "links", "hosts", "guests", "peers")),
        # By pile: all that lie over it, and under it; a number that piles with one job share.
        *((name, np.int64, MOST_PILES) for name in ("over", "under", "salts")),
        # By foundation and face: how many cards go before it.
        ("turns", np.int8, (MOST_PILES, DOWN)),
    ],
    align=True,
)
# A record of type RELATIONS.
Relations = Any


@cache
def relations_for(game: Game) -> Relations:
    tables, relations = tables_for(game), np.zeros(1, RELATIONS)[0]
    relations["cards_to_do"] = cards_to_do(game.table)
    relations["redeal_cost"] = _points_for_redeal(game) / _POINTS_OF_A_WIN
    _relate_piles(game, tables, relations)
    column = piles_in(tables["columns"])[0]
    fits, carries = tables["takes"][column, :EMPTY], tables["carries"][column, :EMPTY]
    relations["fits"][:EMPTY] = fits
    relations["links"][:EMPTY] = fits & carries if carries.any() else fits
    guests = fits | tables["partners"][:EMPTY] | tables["outranks"][:EMPTY]
    for pile in piles_in(relations["top_only"]):
        guests |= tables["takes"][pile, :EMPTY]
    hosts = [sum(1 << host for host in FACES if guests[host] >> face & 1) for face in FACES]
    kinds = list(zip(hosts, guests.tolist(), strict=True))
    relations["hosts"][:EMPTY], relations["guests"][:EMPTY] = hosts, guests
    relations["peers"][:EMPTY] = [sum(1 << f for f in FACES if kinds[f] == kind) for kind in kinds]
    relations["turns"] = NONE
    for pile in piles_in(tables["foundations"] & tables["targets"]):
        lacks = tables["lacks"][pile]
        relations["turns"][pile, :EMPTY] = [(lacks >> face & 1).sum() - 1 for face in FACES]
    return relations


def _points_for_redeal(game: Game) -> int:
    if game.stock.gathers_tableau:
        return 0
    position = game.start("1")._replace(points=_POINTS_OF_A_WIN)
    while plays := game.stock_plays(position):
        before, position = position, game.carry_out(position, plays[0])
        if position.redeals:
            return game.score(before) - game.score(position)
    return 0


def _relate_piles(game: Game, tables: Tables, relations: Relations) -> None:
    waste, discard = (0 if tables[n] == NONE else 1 << tables[n] for n in ("waste", "discard"))
    relations["gone"] = tables["foundations"] | discard
    relations["top_only"] = waste & ~tables["sources"]
    in_rows = tables["columns"] if tables["row_starts"] else 0
    relations["gains"] = relations["gone"] | relations["top_only"] | in_rows
    overlaps = game.table.overlaps
    for pile, name in enumerate(game.pile_names):
        is_dealt_to = tables["dealt_to"] >> pile & 1
        relations["salts"][pile] = (2 * piles_in(tables["alike"][pile])[0] + is_dealt_to + 1) << 8
        names = overlaps.lying_over(name) if overlaps and name in game.table.tableau.names else ()
        over = sum(1 << game.pile_names.index(other) for other in names)
        relations["over"][pile] = over
        relations["under"][piles_in(over)] |= 1 << pile
