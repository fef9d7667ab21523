"""The policy: every step gets a score, which is the sum of the weights of its features.

A feature is four small facts, such as where the card's other hosts are, and has weights for each
kind of step. No fact depends on a game, on a suit, or on where an unseen card lies.
"""

from itertools import product
from typing import Any

import numpy as np

from app.solver.engine.board import Board, size
from app.solver.engine.tables import EMPTY, NONE, SUIT, Tables
from app.solver.jit import count_bits, highest_bit, inner, lowest_bit, subroutine
from app.solver.player.learned import effects
from app.solver.player.learned.effects import GOALS, ORIGINS, Outlook, Parts, bit_of
from app.solver.player.learned.facts import Features, facts, graded
from app.solver.player.learned.intervals import features_of_intervals
from app.solver.player.learned.places import features_of_places
from app.solver.player.learned.relations import Relations
from app.solver.player.learned.steps import is_stock_unseen, redeals_of, turns_of
from app.solver.player.learned.summary import Summary

FEATURES = 19
# A feature's weight is one for its four facts together, and one for each alone, which is learned
# much sooner.
_FACTS = np.arange(256) >> np.array([[6], [4], [2], [0]]) & 3
BASIS = np.vstack([np.eye(256), *(fact == np.arange(4)[:, None] for fact in _FACTS)], dtype="f")
SHAPE = (len(ORIGINS) * len(GOALS), FEATURES, len(BASIS))
# A file has whole numbers, of this many to one.
UNIT = 24
_GOALS = len(GOALS)


def default_weights() -> Any:
    """Before any training: play cards home, free what is under them, and keep room."""
    weights = np.zeros((len(ORIGINS), len(GOALS), *SHAPE[1:]), np.float32)
    origins, goals = (-1, 0, 1, 2, 1, 0, 0, -3), (1, 0, -1, -2, 2)
    weights[:, effects.STOCK_TURNS, 0, -4:] = -0.5
    for (origin, first), (goal, second) in product(enumerate(origins), enumerate(goals)):
        weights[origin, goal, 0, -4:] = first + second
    return weights.ravel()


def spread_out(weights: Any) -> Any:
    """One for each kind, feature and set of facts, which is how `list_features` counts them."""
    return (weights.reshape(-1, len(BASIS)) @ BASIS).ravel()


@subroutine
def list_features(
    tables: Tables, relations: Relations, board: Board, seen: Summary, step: int, features: Any
) -> None:
    """Write the index of each of the step's weights."""
    if tables.row_starts:
        _write(features_of_places(tables, board, seen, step), features)
    elif tables.names_homes:
        _write(features_of_intervals(tables, relations, board, seen, step), features)
    else:
        _write(_features_of_building(tables, relations, board, seen, step), features)


@inner
def _write(values: Features, features: Any) -> None:
    """The first two are the step's kind. Where there are few features, the rest have no facts."""
    start = (values[0] * _GOALS + values[1]) * FEATURES
    for feature in range(FEATURES):
        value = values[feature + 2] if feature + 2 < len(values) else 0
        features[feature] = start + feature << 8 | value


@inner
def _features_of_building(
    tables: Tables, relations: Relations, board: Board, seen: Summary, step: int
) -> Features:
    parts = effects.parts_of(tables, relations, board, step)
    after = effects.outlook_of(tables, relations, seen, parts)
    beneath, covered, freed = _beneath(relations, seen, parts, after)
    hidden = seen.piles[parts.source].hidden + (covered + 1) // 2
    stock = size(board, tables.stock) if tables.stock != NONE else 0
    stage, is_blind = (
        (stock > 0) + (stock > 8) + (stock > 20),
        stock and is_stock_unseen(tables, board),
    )
    choices = _fewest_partners(tables, relations, seen, parts) if tables.has_pairs else 0
    # numba joins tuples, but cannot unpack one into another.
    kind: Features = (parts.origin, parts.goal)
    return (
        kind
        + _of_the_card(relations, seen, parts, after, beneath, choices)
        + _of_its_piles(relations, seen, parts, after, beneath, hidden, freed)
        + _of_the_table(tables, relations, seen, parts, after, hidden, stage, bool(is_blind))
        + _of_the_hand(tables, seen, parts, after, step, stage)
        + _of_supply_and_demand(relations, seen, parts, after)
    )


@inner
def _beneath(relations: Relations, seen: Summary, parts: Parts, after: Outlook) -> Features:
    """The faces that the card keeps out of play; the piles that it overlaps, and that it frees."""
    faces = seen.piles[parts.source].faces & ~bit_of(parts.card) | after.passed * (not seen.passes)
    piles = (relations.under[parts.source] | relations.under[parts.target]) & ~seen.empty
    covered, freed, gone = count_bits(piles), 0, seen.empty | 1 << parts.source | 1 << parts.target
    while piles:
        faces |= seen.piles[lowest_bit(piles)].faces
        freed += relations.over[lowest_bit(piles)] & ~gone == 0
        piles &= piles - 1
    return faces, covered, freed


@inner
def _fewest_partners(tables: Tables, relations: Relations, seen: Summary, parts: Parts) -> int:
    """That a card of the pair's two ranks has left, not counting those over or under it."""
    ranks, ours, theirs = relations.peers[parts.card], 0, 0
    piles = tables.columns & ~(seen.empty | 1 << parts.source | 1 << parts.target)
    while piles:
        faces = seen.piles[lowest_bit(piles)].faces
        ours |= (piles & -piles) * (faces & ranks != 0)
        theirs |= (piles & -piles) * (faces & relations.hosts[parts.card] != 0)
        piles &= piles - 1
    left = count_bits(ranks & (seen.faces | seen.hand | seen.unseen)) - 1
    piles, fewest = ours | theirs, 3
    while piles:
        pile = lowest_bit(piles)
        in_the_way = relations.over[pile] | relations.under[pile]
        fewest = min(fewest, left - count_bits(in_the_way & (theirs if ours >> pile & 1 else ours)))
        piles &= piles - 1
    return max(fewest, 0)


@inner
def _of_the_card(
    relations: Relations, seen: Summary, parts: Parts, after: Outlook, beneath: int, choices: int
) -> Features:
    """Its rank; where its guests, peers and hosts are; and its neighbours in its suit."""
    card, last, bit = parts.card, parts.last, bit_of(parts.card)
    guests, hosts, gap = relations.guests[last], relations.hosts[card], _gap(seen, card)
    if parts.goal == effects.TO_HOME and guests:
        gap = max(_gap(seen, lowest_bit(guests)), _gap(seen, highest_bit(guests)))
    next_is_loose = seen.loose >> 4 >> card & 1
    return (
        facts(card >> 4, card >> 2 & 3, max(parts.cards - 1, 0), choices),
        _whereabouts(seen, guests, relations.peers[last] & after.tops & ~bit_of(last) != 0),
        _whereabouts(seen, relations.peers[card] & (~bit | seen.twice), hosts & after.tops != 0),
        _whereabouts(seen, hosts & ~bit_of(parts.host), hosts & beneath != 0),
        facts(gap, _nearness(seen, bit << 4), _nearness(seen, bit >> 4), next_is_loose),
    )


@inner
def _of_its_piles(
    relations: Relations,
    seen: Summary,
    parts: Parts,
    after: Outlook,
    beneath: int,
    hidden: int,
    freed: int,
) -> Features:
    """What it uncovers, and then what it covers."""
    old, new, under = seen.piles[parts.source], seen.piles[parts.target], parts.under
    lower = SUIT << (parts.card & 3) & bit_of(parts.card) - 1
    wanted, soon = count_bits(beneath & after.wanted), count_bits(beneath & after.wanted << 4)
    buried = count_bits(new.faces & (seen.wanted | seen.wanted << 4))
    blocks = new.faces & lower & ~bit_of(parts.host) != 0
    could_move = new.loose & after.playable_before != 0
    return (
        _whereabouts(seen, relations.guests[under], relations.peers[under] & seen.tops != 0),
        facts(_gap(seen, under), after.playable & bit_of(under) != 0, freed, wanted),
        facts(hidden + 1 >> 1, old.breaks, soon, beneath & lower != 0),
        facts(new.hidden + 1 >> 1, new.breaks, blocks, buried),
        facts(_gap(seen, parts.host), new.run >> 1, could_move, new.run + parts.cards > old.run),
    )


@inner
def _of_the_table(
    tables: Tables,
    relations: Relations,
    seen: Summary,
    parts: Parts,
    after: Outlook,
    hidden: int,
    stage: int,
    is_blind: bool,
) -> Features:
    """The stage of the game; its room; whom the card helps; and what can move next."""
    card, before, others = parts.card, after.playable_before, ~bit_of(parts.card) | seen.twice
    spaces, opening = (
        count_bits(seen.empty & tables.columns),
        tables.takes[lowest_bit(tables.columns), EMPTY],
    )
    cells = count_bits(seen.empty & tables.targets & (tables.cells | tables.reserves))
    # It may be a place for a card that waits, the place of such a place, or under it at home.
    needy = seen.lids if seen.lids else seen.loose
    guest = min(lowest_bit(relations.guests[card] & (seen.hand | seen.loose)), EMPTY)
    helps = relations.guests[card] & needy & ~before != 0
    bridges = relations.guests[guest] & needy & ~before != 0
    ladder = SUIT << (card & 3) & needy & -bit_of(card)
    rungs = highest_bit(ladder) - card >> 2 if ladder else 0
    loose = count_bits((seen.loose | bit_of(parts.under)) & after.playable)
    return (
        facts((seen.hidden + 5) // 6, stage, seen.passes, is_blind),
        facts(spaces, cells, count_bits(opening & (seen.lids | seen.in_reach) & others), hidden),
        facts(helps + 2 * bridges, rungs, count_bits(seen.lids & before), is_blind),
        facts(
            count_bits(seen.lids & after.playable),
            loose,
            count_bits(seen.loose & before & others),
            spaces,
        ),
    )


@inner
def _of_the_hand(
    tables: Tables, seen: Summary, parts: Parts, after: Outlook, step: int, stage: int
) -> Features:
    """Its playable cards, lost and gained; the turns to this one; and what is still to come."""
    was, now = seen.in_reach & after.playable_before, after.in_reach & after.playable
    lost = was & (~bit_of(parts.card) | seen.twice) & ~now
    beat, turns = parts.place % tables.draws if parts.place >= 0 else 3, turns_of(step)
    far, passes = (turns > 0) + (turns > 2) + (turns > 6), redeals_of(step) + 2 * (seen.passes == 1)
    missed, lucky = seen.hand & ~after.in_reach & after.playable, seen.unseen & after.playable
    return (
        facts(count_bits(lost), count_bits(now & ~was), count_bits(now) + 1 >> 1, seen.passes),
        facts(beat, passes, far, count_bits(was & after.passed)),
        facts(
            count_bits(missed),
            count_bits(after.in_reach & after.wanted),
            count_bits(lucky) // 3,
            stage,
        ),
    )


@inner
def _of_supply_and_demand(
    relations: Relations, seen: Summary, parts: Parts, after: Outlook
) -> Features:
    """How many of its peers, hosts and guests are in sight and to come; how a streak goes on."""
    guests, hosts = relations.guests[parts.last], relations.hosts[parts.card]
    peers = relations.peers[parts.card] & (~bit_of(parts.card) | seen.twice)
    shown, coming, following = seen.faces, seen.unseen | seen.hand, guests & after.tops
    further = relations.guests[min(lowest_bit(following), EMPTY)] & after.tops
    return (
        facts(
            count_bits(peers & shown),
            _pairs(hosts & shown),
            _pairs(hosts & coming),
            count_bits(further),
        ),
        facts(
            count_bits(peers & coming),
            _pairs(guests & shown),
            _pairs(guests & coming),
            count_bits(following),
        ),
    )


@inner
def _pairs(faces: int) -> int:
    return count_bits(faces) + 1 >> 1


@inner
def _whereabouts(seen: Summary, faces: int, extra: bool) -> int:
    """Whether any of these cards need a host, are to be had, are unseen, are on top."""
    need = (faces & seen.loose != 0) + (faces & seen.lids != 0)
    supply = (faces & (seen.hand | seen.stuck) != 0) + (faces & seen.in_reach != 0)
    return facts(
        need, supply, count_bits(faces & seen.unseen), (faces & seen.tops != 0) + 2 * extra
    )


@inner
def _nearness(seen: Summary, face: int) -> int:
    """Gone, unseen, seen, or to be had."""
    is_near = face & (seen.tops | seen.in_reach) != 0
    return 3 if is_near else 2 if face & (seen.faces | seen.hand) else int(face & seen.unseen != 0)


@inner
def _gap(seen: Summary, card: int) -> int:
    """How many cards must go up before this one: none, one, two or three, more."""
    lower = seen.wanted & SUIT << (card & 3) & (2 << card) - 1
    gap = card - highest_bit(lower) >> 2
    return graded(gap) if lower and card < EMPTY else 0
