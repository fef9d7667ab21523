"""The policy's features where foundations go by steps, so that each wants every rank once.

A card is due on a foundation in so many cards. It is safe on those that can be due later.
"""

from app.solver.engine.board import Board, card_at, size, source_of, target_of, top
from app.solver.engine.tables import EMPTY, Tables
from app.solver.jit import count_bits, inner, lowest_bit, subroutine
from app.solver.player.learned import effects
from app.solver.player.learned.facts import Features, facts, graded
from app.solver.player.learned.relations import Relations
from app.solver.player.learned.steps import cards_left
from app.solver.player.learned.summary import Summary

_NEVER = 15


@inner
def features_of_intervals(
    tables: Tables, relations: Relations, board: Board, seen: Summary, move: int
) -> Features:
    """The step's origin and goal, and then its features."""
    source, target = source_of(move), target_of(move)
    card, stage = top(tables, board, source), size(board, tables.stock) // 12
    to_come = count_bits(seen.unseen & relations.peers[card])
    soonest, latest, _ = _dues(tables, relations, board, card, EMPTY)
    origin = effects.IN_HAND if source == tables.stock else effects.MISFIT
    if tables.foundations >> target & 1:
        height, following = size(board, target), tables.takes[target, card]
        lead = 2 * height - (relations.cards_to_do - cards_left(tables, relations, board)) // 2
        under = min(card_at(tables, board, source, 1), EMPTY)
        then, buried = count_bits(following & seen.tops), count_bits(following & seen.faces)
        return (
            origin,
            effects.TO_HOME,
            facts(height >> 2, height & 3, count_bits(tables.foundations & (1 << target) - 1), 0),
            facts((lead > -4) + (lead > 0) + (lead > 4), to_come, stage, then),
            facts(then, buried, count_bits(following & seen.unseen), following >> under & 1),
            facts(latest >> 2, to_come, count_bits(seen.faces & relations.peers[card]), stage),
            facts(_dues(tables, relations, board, under, EMPTY)[0], then, buried, stage),
            facts(height >> 2, card >> 4, card >> 2 & 3, stage),
        )
    host = top(tables, board, target)
    first, last, link = _dues(tables, relations, board, host, card)
    second_link = _dues(tables, relations, board, card_at(tables, board, target, 1), card)[2]
    # Of all the cards that it would cover, the soonest that one must, and that one may, be played.
    must = may = _NEVER
    for depth in range(size(board, target)):
        covered = card_at(tables, board, target, depth)
        early, late, _ = _dues(tables, relations, board, covered, EMPTY)
        must, may = min(must, late), min(may, early)
        if not seen.unseen & relations.peers[covered]:
            must = min(must, early)
    kind = 2 * (card >= 48) + (48 <= host < EMPTY)
    spaces = count_bits(seen.empty & tables.columns)
    return (
        origin,
        effects.TO_SPACE if host == EMPTY else effects.TO_LINK if link == 1 else effects.TO_FIT,
        facts(soonest >> 2, latest >> 2, to_come, spaces),
        facts(graded(link - 1), link == _NEVER, graded(second_link - 1), kind),
        facts(_compared(soonest, must), _compared(latest, must), graded(link - 1), to_come),
        facts(_compared(soonest, may), _compared(soonest, first), _compared(latest, last), stage),
        facts(must >> 2, may >> 2, soonest >> 2, kind),
        facts(size(board, target) >> 1, graded(soonest), kind, stage),
    )


@subroutine
def _dues(
    tables: Tables, relations: Relations, board: Board, card: int, other: int
) -> tuple[int, int, int]:
    """The soonest and the latest that it is due, and the soonest after `other` on a foundation."""
    soonest, latest, link, piles = _NEVER, 0, _NEVER, tables.foundations
    while piles and card < EMPTY:
        pile = lowest_bit(piles)
        piles &= piles - 1
        due = relations.turns[pile, card] - size(board, pile)
        if due >= 0:
            soonest, latest = min(soonest, due), max(latest, due)
        before = relations.turns[pile, other] - size(board, pile)
        if 0 <= before < due:
            link = min(link, due - before)
    return soonest, latest, link


@inner
def _compared(due: int, other: int) -> int:
    """Much sooner, sooner, later, or much later."""
    return (due > other - 4) + (due >= other) + (due > other + 3)
