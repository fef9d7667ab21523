"""What a step moves, and how it leaves the table, as far as that is known before it is made."""

from typing import NamedTuple

from app.solver.engine.board import (
    Board,
    card_at,
    count_of,
    partner_of,
    size,
    source_of,
    target_of,
    top,
)
from app.solver.engine.tables import EMPTY, NONE, Tables
from app.solver.jit import count_bits, inner, lowest_bit
from app.solver.player.learned.relations import Relations
from app.solver.player.learned.steps import cut_of, hand_card, move_in, turns_of
from app.solver.player.learned.summary import Summary

# Where a card comes from. In a column it lies on one that it moves with, on one that only takes it,
# on a misfit, on an unseen card or on nothing.
LINKED, FITTING, MISFIT, ON_UNSEEN, ON_FLOOR, IN_HAND, ASIDE, AT_HOME = ORIGINS = range(8)
# Where it goes. A pair counts as going to a fit if its other card is in the tableau, or else aside.
TO_LINK, TO_FIT, TO_SPACE, TO_ASIDE, TO_HOME, STOCK_TURNS = GOALS = range(6)
ALL_FACES = (1 << EMPTY) - 1


class Parts(NamedTuple):
    origin: int
    goal: int
    # Piles. The target of a pair is the pile of its other card.
    source: int
    target: int
    # How many move; none in a draw.
    cards: int
    builds: bool
    # Faces, or EMPTY: the card moved, the last on it, the one under it, and its new host.
    card: int
    last: int
    under: int
    host: int
    # The card's index in the hand, or NONE.
    place: int


class Outlook(NamedTuple):
    """Masks of faces, after the step unless said otherwise."""

    tops: int
    wanted: int
    playable_before: int
    playable: int
    in_reach: int
    # The hand's cards before the one that is played.
    passed: int


@inner
def bit_of(face: int) -> int:
    return 1 << (face & 63) & ALL_FACES


@inner
def parts_of(tables: Tables, relations: Relations, board: Board, step: int) -> Parts:
    """A draw is about the card that it covers."""
    move = move_in(step)
    source, target, count, partner = (
        source_of(move),
        target_of(move),
        count_of(move),
        partner_of(move),
    )
    if partner != NONE:
        source, target = (partner, source) if tables.columns >> source & 1 else (source, partner)
    if not count:
        source = target = tables.waste if tables.waste != NONE else lowest_bit(tables.columns)
    card = last = under = EMPTY
    origin, place = ON_FLOOR, NONE
    if source == tables.waste or source == tables.stock:
        cut = cut_of(step) if turns_of(step) else size(board, tables.waste)
        origin, place = IN_HAND, cut - (source == tables.waste)
        card = last = hand_card(tables, board, place) & 63 if place >= 0 else EMPTY
        under = hand_card(tables, board, place - 1) if place > 0 else EMPTY
    elif count:
        card, last = card_at(tables, board, source, count - 1), top(tables, board, source)
        under = card_at(tables, board, source, count)
        if not tables.columns >> source & 1:
            origin = AT_HOME if tables.foundations >> source & 1 else ASIDE
        elif under < EMPTY:
            origin = (
                MISFIT - (relations.fits[under] >> card & 1) - (relations.links[under] >> card & 1)
            )
        elif under > EMPTY:
            origin = ON_UNSEEN
    to_column = count > 0 and tables.columns >> target & 1 > 0
    host = top(tables, board, target) if to_column else EMPTY
    if partner != NONE:
        goal = TO_FIT if to_column else TO_ASIDE
    elif to_column:
        goal = TO_SPACE if host == EMPTY else TO_FIT - (relations.links[host] >> card & 1)
    elif count:
        goal = TO_ASIDE if (tables.cells | tables.reserves) >> target & 1 else TO_HOME
    else:
        goal = STOCK_TURNS
    builds = to_column and partner == NONE
    return Parts(
        origin, goal, source, target, count, builds, card, last, min(under, EMPTY), host, place
    )


@inner
def outlook_of(tables: Tables, relations: Relations, seen: Summary, parts: Parts) -> Outlook:
    origin, goal, _, target, count, builds, card, last, under, host, place = parts
    bit, tops, fitting = bit_of(card), seen.tops & ~bit_of(host), seen.fitting
    if builds and not relations.peers[host] & tops:
        fitting &= ~relations.fits[host]
    if builds:
        tops, fitting = tops | bit_of(last), fitting | relations.guests[last]
    elif count and relations.top_only >> target & 1:
        fitting = relations.guests[last]
    if origin != IN_HAND:
        tops = tops & ~(bit_of(last) * (not builds)) | bit_of(under)
        fitting |= relations.fits[under]
    # The next of its suit is four faces on.
    wanted = seen.wanted ^ (bit | bit_of(card + 4)) * (goal == TO_HOME and seen.wanted & bit != 0)

    # A space that takes any card would make all of them look playable.
    opening = tables.takes[lowest_bit(tables.columns), EMPTY]
    opening, spaces = opening * (opening != ALL_FACES), count_bits(seen.empty & tables.columns)
    before = seen.fitting | seen.wanted | opening * (spaces > 0)
    opening *= spaces + (origin == ON_FLOOR) > (goal == TO_SPACE)

    in_reach, passed, beats = seen.in_reach, 0, min(tables.draws, 3)
    if place >= 0 and count:
        # This pass goes on in step with the card. In the next, all later cards come a place sooner.
        passed = seen.earlier[place]
        in_reach = seen.beats[place % beats] & ~passed | bit_of(under)
        if seen.passes:
            in_reach |= seen.beats[beats - 1] & passed | seen.beats[0] & ~passed
    playable = (fitting | wanted | opening) & (~bit | seen.twice)
    return Outlook(tops, wanted, before, playable, in_reach, passed)
