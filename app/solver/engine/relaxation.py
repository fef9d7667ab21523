"""Proving a loss by losing an easier game.

Where any face-up card can move, even a lost deal has many millions of positions. The easier game
forgets which column a card is in once it has been built. It only counts: the built red Sevens may
never outnumber the uncovered black Eights, nor the built Kings the emptied columns. Every real win
is a win there too, and it has far fewer positions.

It is made easier still by letting high cards be built on even after they have gone home. Building
on those then never hurts, so it is no longer a choice. That seldom spoils a proof, since in a lost
game the high cards seldom get home.

Where suits are built in place, no card goes home, and one in the stock may be built at any time.
"""

from typing import NamedTuple

import numpy as np

from app.rules.building import IN_SUIT
from app.rules.game import Game
from app.rules.packs import ONE_PACK
from app.rules.piles import Role
from app.rules.sources import AnyFaceUp
from app.rules.table import Goal
from app.rules.targets import KINGS, Column
from app.solver.bitboards import ALL_CARDS, next_up
from app.solver.budget import Budget
from app.solver.complete import CompleteSearch
from app.solver.engine.board import Board
from app.solver.engine.tables import DOWN, EMPTY, Tables, piles_in
from app.solver.frontier import WON, label
from app.solver.jit import Words, count_bits, inner, kernel, lowest_bit, words
from app.solver.outcome import Verdict

# The foot of each column is a bit above those of the cards.
_MOST_COLUMNS = 63 - EMPTY
# The heights from which cards count as high, easiest game first.
_LASTING_FROM = (3, 5, 7, 9, 13)


class RelaxedProblem(NamedTuple):
    # By face: the cards and feet that take it; the cards that go on the same; those that go on it.
    hosts: Words
    rivals: Words
    guests: Words
    # As the search found them: the card or foot under each card, and all above it.
    under: Words
    above: Words
    down: int
    # The cards that can still be built on once they are home, and the feet.
    lasting: int
    may_go_home: int


def has_relaxation(game: Game) -> bool:
    """One pack in columns, with Kings to spaces, for foundations or for suits built in place."""
    table, column = game.table, game.table.tableau.takes
    others = set(table.groups) - {Role.TABLEAU}
    if table.goal is Goal.SUITS_IN_PLACE:
        fits = table.order is IN_SUIT and others <= {Role.STOCK}
    else:
        fits = table.goal is Goal.FOUNDATIONS and others == {Role.FOUNDATION}
    return (
        fits
        and (game.builds_whole_suits or not game.foundations)
        and not game.stock.gathers_tableau
        and table.pack == ONE_PACK
        and tuple(table.sources) == table.tableau.names
        and table.tableau.count <= _MOST_COLUMNS
        and isinstance(table.tableau.gives, AnyFaceUp)
        and isinstance(column, Column)
        and column.when_empty == KINGS
    )


@inner
def _spare_seats(problem: RelaxedProblem, card: int, bare: int, built: int) -> int:
    return count_bits(problem.hosts[card] & bare) - count_bits(problem.rivals[card] & built)


@inner
def _can_build(problem: RelaxedProblem, card: int, bare: int, lying: int, built: int) -> bool:
    seats = problem.hosts[card] & bare
    if not _spare_seats(problem, card, bare, built):
        return False
    if seats & seats - 1 or not seats & problem.above[card]:
        return True
    # Its only seat began above it in its own column, and must have been carried off since.
    return bool(problem.above[card] & ~problem.above[lowest_bit(seats)] & ~lying)


@kernel
def expand(problem: RelaxedProblem, parents: Words, stage: int, children: Words) -> int:
    """A state is the cards that lie where they were, then those built. The rest are home."""
    count = 0
    for parent in range(len(parents)):
        lying, built = parents[parent, 0], parents[parent, 1]
        left = lying | built
        bare, rest = left | problem.lasting, lying
        while rest:
            bare &= ~problem.under[lowest_bit(rest)]
            rest &= rest - 1
        builds = lying & (bare | ~problem.down)
        rises = rest = next_up(ALL_CARDS & ~left) & bare & left & problem.may_go_home
        while rest:
            bit, guests = rest & -rest, problem.guests[lowest_bit(rest)] & left
            rest ^= bit
            if not guests or bit & problem.lasting:
                builds, rises, rest = 0, bit, 0
            elif not _spare_seats(problem, lowest_bit(guests), bare, built):
                rises ^= bit
        rest = builds
        while rest:
            card = lowest_bit(rest)
            rest &= rest - 1
            # It and its rivals all have seats that are never lost.
            is_harmless = _spare_seats(problem, card, bare & problem.lasting, left) >= 0
            if is_harmless and _can_build(problem, card, bare, lying, built):
                builds, rises, rest = 1 << card, 0, 0
        while builds | rises:
            card, child = lowest_bit(builds or rises), children[count]
            child[0], child[1], child[2] = lying & ~(1 << card), built & ~(1 << card), 0
            if not builds:
                rises &= rises - 1
            else:
                builds &= builds - 1
                if not _can_build(problem, card, bare, lying, built):
                    continue
                child[1] |= 1 << card
            cost = 1 + count_bits(child[0]) + count_bits(child[0] & problem.down)
            label(child, parent, card, stage + 1, cost if child[0] else WON)
            count += 1
    return count


def is_lost(tables: Tables, board: Board, budget: Budget) -> bool:
    """True only with proof."""
    columns = piles_in(tables["columns"])
    takes, faces = tables["takes"][columns[0]].tolist(), range(EMPTY)
    feet = (1 << len(columns)) - 1 << EMPTY
    hosts = [sum(1 << host for host in faces if takes[host] >> face & 1) or feet for face in faces]
    under, above = np.zeros((2, DOWN), np.int64)
    lying = built = down = 0
    for foot, column in enumerate(columns, EMPTY):
        first = tables["start"][column] + 1
        cards = board[first : first + int(board[column])].tolist()
        for index, (beneath, card) in enumerate(zip([foot, *cards], cards, strict=False)):
            face = card % DOWN
            under[face] = 1 << beneath % DOWN
            above[face] = sum(1 << other % DOWN for other in cards[index + 1 :])
            down |= (card >= DOWN) << face
            if beneath < DOWN and hosts[face] >> beneath & 1:
                built |= 1 << face
            else:
                lying |= 1 << face
    if tables["suits_stay"]:
        lying = ALL_CARDS & ~built
    rivals = [sum(1 << other for other in faces if hosts[other] == own) for own in hosts]
    home = 0 if tables["suits_stay"] else ALL_CARDS
    problem = RelaxedProblem(
        words(hosts), words(rivals), words(takes), under, above, down, feet, home
    )
    for height in _LASTING_FROM if home else (0,):
        easier = problem._replace(lasting=feet | (lying | built) & -1 << 4 * height)
        verdict = CompleteSearch(expand, easier, (lying, built, 0), beam=16).run(budget).verdict
        if verdict is not Verdict.WINNABLE:
            break
    return verdict is Verdict.UNWINNABLE
