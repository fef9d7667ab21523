"""The policy's features where cards move between places in rows, and nothing lies on anything."""

from app.rules.rows import ROW_LENGTH
from app.solver.engine.board import Board, count_of, source_of, target_of, top, wanted_by
from app.solver.engine.moves import ordered_piles
from app.solver.engine.tables import EMPTY, Tables
from app.solver.jit import count_bits, highest_bit, inner, lowest_bit
from app.solver.player.learned import effects
from app.solver.player.learned.facts import Features, facts, graded
from app.solver.player.learned.summary import Summary


@inner
def features_of_places(tables: Tables, board: Board, seen: Summary, move: int) -> Features:
    """The step's origin and goal, and then its features."""
    ordered, source, target = ordered_piles(tables, board), source_of(move), target_of(move)
    if not count_of(move):
        source = target = lowest_bit(tables.columns & ~seen.empty)
    card, stage = top(tables, board, source), count_bits(ordered) // (ROW_LENGTH - 1)
    left, reached = _distance(tables, ordered, source), _distance(tables, ordered, target)
    freed = wanted_by(tables, board, source)
    origin = effects.LINKED if freed >> card & 1 else effects.MISFIT if freed else effects.ON_FLOOR
    goal = effects.TO_LINK if reached else effects.TO_HOME
    # The card that the freed place takes, and the one that will be wanted after the moved card.
    filler, follower = _place_of(tables, board, freed), _place_of(tables, board, 16 << card)
    needed = _needed(tables, board, ordered)
    return (
        effects.AT_HOME if ordered >> source & 1 else origin,
        goal if count_of(move) else effects.STOCK_TURNS,
        facts(card >> 4, card >> 2 & 3, seen.passes, stage),
        facts(graded(left), graded(reached), _offset(tables, source, card), stage),
        facts(_offset(tables, target, card), graded(reached), seen.passes, stage),
        facts(
            _right_of(tables, board, source, card),
            _right_of(tables, board, target, card),
            graded(left),
            graded(reached),
        ),
        facts(
            graded(_distance(tables, ordered, filler)) if freed else 3,
            count_bits(wanted_by(tables, board, filler)) * (freed != 0),
            graded(left),
            (freed & needed != 0) + 2 * (freed >> 48 != 0),
        ),
        facts(
            graded(_distance(tables, ordered, follower)),
            count_bits(wanted_by(tables, board, follower)),
            _right_of(tables, board, target, card),
            (needed >> card & 1) + 2 * (needed << 4 >> card & 1),
        ),
    )


@inner
def _distance(tables: Tables, ordered: int, pile: int) -> int:
    """From the first place of its row that is not in order."""
    return pile - highest_bit((ordered << 1 | tables.row_starts) & (2 << pile) - 1)


@inner
def _offset(tables: Tables, pile: int, card: int) -> int:
    """Left of where a card of its rank belongs; there; a little right; or far."""
    beyond = pile - highest_bit(tables.row_starts & (2 << pile) - 1) - (card >> 2) + 1
    return (beyond >= 0) + (beyond > 0) + (beyond > 3)


@inner
def _right_of(tables: Tables, board: Board, pile: int, card: int) -> int:
    """Another card, an empty place, the card's follower, or the end of the row."""
    if (tables.row_starts | ~tables.columns) >> pile + 1 & 1:
        return 3
    neighbour = top(tables, board, pile + 1)
    return 1 if neighbour == EMPTY else 2 * (neighbour == card + 4)


@inner
def _place_of(tables: Tables, board: Board, faces: int) -> int:
    """The first that holds one of these, or else the last."""
    pile, faces = lowest_bit(tables.columns), faces & effects.ALL_FACES
    while tables.columns >> pile + 1 & 1 and not faces >> top(tables, board, pile) & 1:
        pile += 1
    return pile


@inner
def _needed(tables: Tables, board: Board, ordered: int) -> int:
    """The faces that would lengthen the rows' order."""
    faces, piles = 0, (ordered << 1 | tables.row_starts) & ~ordered
    while piles:
        faces |= wanted_by(tables, board, lowest_bit(piles))
        piles &= piles - 1
    return faces
