"""What a play is judged by. A trait is a number below 16, and each value has a merit."""

from typing import NamedTuple

from app.solver.engine.board import Board, card_at, size, source_of, target_of, top
from app.solver.engine.tables import EMPTY, Tables
from app.solver.hints.sampling.building.guide import has
from app.solver.hints.sampling.building.stock import hand_card
from app.solver.hints.sampling.building.trained.faces import (
    ALL,
    KINGS,
    guests_of,
    hosts_of,
    opposite_of,
    suit_of,
    twin_of,
)
from app.solver.hints.sampling.building.trained.plays import (
    COVERED_GOES_UP,
    FOOT_MOVES,
    HAND_BUILDS,
    HAND_FILLS_SPACE,
    HAND_GOES_UP,
    LID_GOES_UP,
    TOP_GOES_UP,
    parts_of,
)
from app.solver.hints.sampling.building.trained.view import View, gap_of
from app.solver.jit import count_bits, inner, lowest_bit

_NO_SUCH_CARD = 15


class Traits(NamedTuple):
    # Where the card's kin are: its twin, the next of its suit, its two guests and its two hosts.
    twin: int
    successor: int
    one_guest: int
    other_guest: int
    one_host: int
    other_host: int
    # How far it is from going up, or else how far ahead of the other colour it goes.
    lead: int
    # Whether a waiting card needs it: as a place, on the way to one, or on a foundation.
    use: int
    beneath: int
    face_down: int
    spaces_and_kings: int
    # Lids that can move, before the play and after it.
    loose_lids: int
    # Cards of the hand that can be played afterwards: all, the needed and rising ones, the change.
    playable: int
    useful: int
    lost_and_gained: int
    out_of_reach: int
    # For a card from the hand: its place in a draw, and the playable cards before and after it.
    beat: int
    neighbours: int


class Needs(NamedTuple):
    """The cards that would get a waiting card moving."""

    places: int
    bridges: int
    # The seen cards that must go up before a lid can.
    ladders: int


@inner
def needs_of(view: View) -> Needs:
    waiting = view.lids | (0 if view.spaces else view.feet & ~KINGS)
    places = bridges = links = hosts_of(waiting & ~view.fitting) & view.hand
    while links:
        links = hosts_of(links & ~view.fitting) & view.hand
        bridges |= links
    ladders, lids = 0, view.lids & view.tops
    while lids:
        ladder = suit_of(lowest_bit(lids)) & (lids & -lids) - 1 & ~view.home
        lids &= lids - 1
        if not ladder & ~(view.face_up | view.hand):
            ladders |= ladder
    return Needs(places, bridges, ladders)


@inner
def traits_of(tables: Tables, board: Board, view: View, needs: Needs, play: int) -> Traits:
    kind, card, beneath = parts_of(play)
    from_hand, others = kind >= HAND_GOES_UP, ~(1 << card)
    goes_up = kind in (LID_GOES_UP, TOP_GOES_UP, COVERED_GOES_UP, HAND_GOES_UP)
    rising = view.rising ^ (17 << card & ALL if goes_up else 0)
    tops, fitting = _columns_after(tables, board, view, play)
    earlier, in_reach, beat = 0, view.in_reach, 0
    if from_hand:
        earlier, in_reach = _hand_after(tables, board, view, beneath)
        beat = (
            beneath % 3 + 3 * has(view.last, card) + 6 * (beneath + 1 == size(board, tables.waste))
        )
    playable = view.in_reach & (view.rising | view.fitting) & others
    then_playable = in_reach & (rising | fitting) & others
    opposite = opposite_of(card)
    guests = _where(view, opposite - 4), _where(view, twin_of(opposite) - 4)
    hosts = _where(view, opposite + 4), _where(view, twin_of(opposite) + 4)
    lead = max(gap_of(view, opposite), gap_of(view, twin_of(opposite))) + 1
    return Traits(
        _where(view, twin_of(card)),
        _where(view, card + 4),
        min(guests[0], guests[1]),
        max(guests[0], guests[1]),
        min(hosts[0], hosts[1]),
        max(hosts[0], hosts[1]),
        max(0, min(lead if goes_up else gap_of(view, card), 7)),
        has(needs.places, card) + 2 * has(needs.bridges, card) + 4 * has(needs.ladders, card),
        beneath >> from_hand,
        view.face_down * 2 // 3,
        _two_counts((1 << view.spaces) - 1, KINGS & (view.lids | view.hand)),
        _two_counts(
            view.lids & (view.fitting | view.rising & view.tops),
            view.lids & (fitting | rising & tops) & others,
        ),
        min(count_bits(then_playable), 7),
        _two_counts(then_playable & (needs.bridges | needs.ladders), then_playable & rising),
        _two_counts(playable & ~then_playable, then_playable & ~playable),
        min(count_bits(view.hand & ~in_reach & (rising | fitting) & others), 7),
        beat,
        _two_counts(playable & earlier, playable & ~earlier),
    )


@inner
def _where(view: View, card: int) -> int:
    """A number for each state that a card can be in, such as unseen, or a lid with cards on it."""
    if not 0 <= card < EMPTY:
        return _NO_SUCH_CARD
    unseen = ~(view.home | view.face_up | view.hand)
    return (
        (unseen | view.in_reach | view.tops) >> card & 1
        | ((view.hand | view.lids) >> card & 1) << 1
        | ((view.face_up & ~view.feet) >> card & 1) << 2
        | (view.feet >> card & 1) << 3
    )


@inner
def _two_counts(faces: int, other_faces: int) -> int:
    return 4 * min(count_bits(faces), 3) + min(count_bits(other_faces), 3)


@inner
def _columns_after(tables: Tables, board: Board, view: View, play: int) -> tuple[int, int]:
    """The seen top cards after a play, and what the columns then take."""
    kind, card, _ = parts_of(play)
    source, target = source_of(play), target_of(play)
    tops, spaces = view.tops, view.spaces + (kind == FOOT_MOVES)
    if has(tables.columns, target):
        tops &= ~(1 << top(tables, board, target))
        spaces -= not size(board, target)
    if kind in (HAND_BUILDS, HAND_FILLS_SPACE) or has(tables.foundations, source):
        tops |= 1 << card
    elif kind in (LID_GOES_UP, TOP_GOES_UP):
        under = card_at(tables, board, source, 1)
        tops ^= 1 << card | (1 << under if under < EMPTY else 0)
        spaces += under == EMPTY
    return tops, guests_of(tops) | KINGS * (spaces > 0)


@inner
def _hand_after(tables: Tables, board: Board, view: View, index: int) -> tuple[int, int]:
    """The cards before one of the hand, and those in reach once it has been taken."""
    earlier = latest = 0
    for before in range(index):
        latest = 1 << hand_card(tables, board, before)
        earlier |= latest
    if tables.draws == 1:
        return earlier, view.hand
    # This pass goes on in step with the card. In the next, all later cards come one place sooner.
    in_step = (view.firsts, view.seconds, view.thirds)[index % 3]
    return earlier, view.thirds & earlier | (view.firsts | in_step) & ~earlier | latest | view.last
