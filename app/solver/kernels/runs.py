"""The kernel for Klondike and Canfield, where runs of alternating colour move freely.

Call the two cards of one rank and colour twins. A run can hop between twins for nothing, so a
state need not say what lies on what. It holds the *roots*, cards that lead a run which cannot
come back once it has moved, and the *loose* cards: the rest of the runs. A pair of twins has a
free *seat* when more of them are in play than loose cards that fit on them. A loose card without
a seat stands at the foot of a column; moving it to a seat and back is free as well.

Cards are numbered so that twins are neighbours, and sit on the twins four bits higher. A set of
pairs is a mask of their even bits.
"""

from typing import NamedTuple

from app.solver.bitboards import ALL_CARDS, NONE, list_remaining
from app.solver.frontier import WON, label
from app.solver.jit import Words, count_bits, inner, kernel, lowest_bit

# A step is a card, with this added when it goes up rather than onto the tableau.
UP = 64
# Lateness is the redeals times this, plus the size of the waste.
PASS = 64
UNLIMITED = 0
_EVEN = 0x55555555555555
_BLACK_OR_RED = 0x33333333333333


class RunsProblem(NamedTuple):
    columns: int
    # The cards that an empty column takes.
    fillers: int
    # The card under each card of the tableau, or NONE.
    under: Words
    # Cards that are loose as soon as they are uncovered.
    born_loose: int
    # What it costs to have a card as a root: a measure of all that lies under it.
    burden: Words
    # Canfield's reserve, bottom first, and whether it must be played before a draw.
    reserve: Words
    reserve_first: bool
    # The waste and stock in the order drawn.
    talon: Words
    talon_mask: int
    draws: int
    passes: int
    # The cards that may come down from the foundations, and that may go onto the tableau at all.
    may_come_down: int
    may_be_placed: int
    needed_home: Words
    # Scratch: the talon's remaining cards; then, from PASS on, the lateness after taking each.
    listed: Words


class State(NamedTuple):
    """Packed as: loose; roots, owed; home, reserve, phase of the waste, held; lateness."""

    loose: int
    roots: int
    home: int
    # How many cards the reserve has.
    reserve: int
    late: int
    # Whether the reserve has forbidden a draw ever since the waste was last played from.
    held: bool


def first_state(state: State) -> list[int]:
    loose, roots, home, reserve, waste, held = state
    return [loose, roots, home | reserve << 52 | waste << 56 | held << 62, waste]


def without_waste(state: list[int]) -> list[int]:
    """A first state, as a game with an open talon writes it."""
    return [state[0], state[1], state[2] & (1 << 56) - 1, 0]


@inner
def _either(cards: int) -> int:
    return (cards | cards >> 1) & _EVEN


@inner
def _both(cards: int) -> int:
    return cards & cards >> 1 & _EVEN


@inner
def _outnumbering(cards: int, others: int) -> int:
    """The pairs that have more cards in the first set than in the second."""
    return _either(cards) & ~_either(others) | _both(cards) & ~_both(others)


@inner
def _seats(loose: int, roots: int) -> int:
    """The cards of the pairs with a free seat. Either twin can be bared by moving a run across."""
    return 3 * _outnumbering(loose | roots, loose << 4)


@inner
def _swap_colours(cards: int) -> int:
    return (cards & _BLACK_OR_RED) << 2 | cards >> 2 & _BLACK_OR_RED


@inner
def _next_up(home: int) -> int:
    return (_swap_colours(home) << 4 | 15) & ~home & ALL_CARDS


@inner
def _reserve_top(problem: RunsProblem, reserve: int) -> int:
    return int(1 << problem.reserve[reserve - 1]) if reserve else 0


@inner
def _talon_is_open(problem: RunsProblem, reserve: int) -> bool:
    """Whether any card of the talon can be had at any time, and taking it harms no other."""
    return (
        problem.draws == 1
        and problem.passes == UNLIMITED
        and not (problem.reserve_first and reserve)
    )


@inner
def _lift(
    problem: RunsProblem, loose: int, roots: int, reserve: int, card: int
) -> tuple[int, int, int]:
    """Take a card from wherever it is, and bring into play what that uncovers."""
    bit = 1 << card
    loose &= ~bit
    if roots & bit and not reserve:
        card = problem.under[card]
        while card != NONE and problem.born_loose >> card & 1:
            loose |= 1 << card
            card = problem.under[card]
        roots ^= bit | (0 if card == NONE else 1 << card)
    elif bit & (roots | _reserve_top(problem, reserve)):
        if roots & bit:
            roots ^= bit | _reserve_top(problem, reserve)
        reserve -= 1
        if not reserve:
            loose, roots = loose | roots, 0
    return loose, roots, reserve


@inner
def _after(problem: RunsProblem, state: State, step: int, late: int) -> State:
    """Make a step, and then every safe move to the foundations.

    Draws are made just before the waste is played from. Where the reserve forbids that, they could
    have been made earlier, unless it has done so all along: only then is the state `held`.
    """
    loose, roots, home, reserve, _, held = state
    card = step % UP
    held = held or bool((problem.talon_mask & ~(loose | roots | home)) >> card & 1)
    up = step >= UP
    while card != NONE:
        loose, roots, reserve = _lift(problem, loose, roots, reserve, card)
        if up:
            home |= 1 << card
        else:
            loose, home = loose | 1 << card, home & ~(1 << card)
        # Under the reserve's duty any card that goes up may force a harmful move.
        if problem.reserve_first and reserve:
            break
        ready = (loose | roots) & _seats(loose, roots) | _reserve_top(problem, reserve)
        if _talon_is_open(problem, reserve):
            ready |= problem.talon_mask & ~(loose | roots)
        ready &= _next_up(home)
        while ready and problem.needed_home[lowest_bit(ready)] & ~home:
            ready &= ready - 1
        card, up = lowest_bit(ready) if ready else NONE, True
    playable = _reserve_top(problem, reserve) & (_next_up(home) | _seats(loose, roots) >> 4)
    return State(
        loose, roots, home, reserve, late, held and problem.reserve_first and playable != 0
    )


@inner
def _cost(problem: RunsProblem, state: State, talon_size: int) -> int:
    if state.home == ALL_CARDS:
        return WON
    cost = 1 + 8 * state.reserve + talon_size + 2 * (52 - count_bits(state.home))
    if problem.passes != UNLIMITED:
        cost += 3 * (state.late // PASS * 24 + state.late % PASS) // 2
    roots = state.roots
    while roots:
        cost += problem.burden[lowest_bit(roots)]
        roots &= roots - 1
    return cost


@inner
def _write(problem: RunsProblem, state: State, owed: int, talon_size: int, row: Words) -> None:
    """Of two states in the same phase of the waste, the earlier can draw to become the later."""
    late = state.late
    waste = late % PASS
    if state.held:
        phase = waste
    elif problem.passes != UNLIMITED:
        phase = waste if waste % problem.draws else 0
    else:
        phase = waste % problem.draws if waste < talon_size else 0
        late = waste if phase else 0
    row[0], row[1] = state.loose, state.roots | owed << 52
    row[2] = state.home | state.reserve << 52 | phase << 56 | int(state.held) << 62
    row[3] = late


@inner
def _wanted_seats(state: State, seekers: int, talon: int) -> int:
    """The cards that would give a seat to a seeker, or to a talon card that would, and so on."""
    loose, roots = state.loose, state.roots
    full = ~_seats(loose, roots)
    wanted = 3 * _either(seekers << 4 | _next_up(state.home) & (loose | roots)) & full
    newest = wanted
    while newest:
        newest = 3 * _either((newest & talon) << 4) & full
        wanted |= newest
    return wanted


@kernel
def expand(problem: RunsProblem, parents: Words, stage: int, children: Words) -> int:
    count = 0
    for parent in range(len(parents)):
        row = parents[parent]
        loose, roots, home = row[0], row[1] & ALL_CARDS, row[2] & ALL_CARDS
        state = State(loose, roots, home, row[2] >> 52 & 15, row[3], row[2] >> 62 != 0)
        in_play, seats = loose | roots, _seats(loose, roots)
        talon = problem.talon_mask & ~(in_play | home)
        guests = loose << 4
        unseated = count_bits(_either(guests) & ~_either(in_play))
        unseated += count_bits(_both(guests) & ~_both(in_play))
        fillers = problem.fillers if count_bits(roots) + unseated < problem.columns else 0
        may_go_up = _next_up(home) & (~in_play | seats | fillers << 4)
        may_go_down = (seats >> 4 | fillers) & problem.may_be_placed
        seekers = roots | _reserve_top(problem, state.reserve)
        seekers |= home & ~(_swap_colours(home) >> 4) & problem.may_come_down

        # A card from an open talon loses nothing by waiting until its seat is needed. So it comes
        # only to free a column, or when the next step, which is then owed, takes the seat.
        owing = 0
        if _talon_is_open(problem, state.reserve):
            freeing = 3 * _outnumbering(guests, in_play)
            wanted = _wanted_seats(state, seekers | talon & freeing, talon)
            may_go_down &= ~talon | wanted | freeing
            owing = talon & ~freeing
        owed = row[1] >> 52
        if owed:
            pair = 3 << (owed - 1 & ~1)
            may_go_up &= pair & in_play
            may_go_down &= pair >> 4

        at_hand = seekers | loose | _offer_talon(problem, state, talon)
        ups, downs = may_go_up & at_hand, may_go_down & at_hand & ~loose
        while ups | downs:
            card = lowest_bit(downs if downs else ups)
            step = card if downs else card + UP
            ups, downs = (ups, downs & downs - 1) if downs else (ups & ups - 1, 0)
            late = problem.listed[PASS + card] if talon >> card & 1 else state.late
            child = _after(problem, state, step, late)
            owed = card + 1 if step < UP and owing >> card & 1 and child.home == home else 0
            size = count_bits(problem.talon_mask & ~(child.loose | child.roots | child.home))
            _write(problem, child, owed, size, children[count])
            label(children[count], parent, step, stage + 1, _cost(problem, child, size))
            count += 1
    return count


@inner
def _offer_talon(problem: RunsProblem, state: State, talon: int) -> int:
    """The talon cards that draws can reach. Notes the lateness after each is taken."""
    size = list_remaining(problem.talon, talon, problem.listed)
    waste = state.late % PASS
    pass_began = state.late - waste
    offered = 0
    for _ in range(2):
        while True:
            if waste and not offered >> problem.listed[waste - 1] & 1:
                offered |= 1 << problem.listed[waste - 1]
                problem.listed[PASS + problem.listed[waste - 1]] = pass_began + waste - 1
            if state.held:
                return offered
            if waste >= size:
                break
            waste = min(waste + problem.draws, size)
        waste = 0
        if problem.passes != UNLIMITED:
            pass_began += PASS
            if pass_began >= problem.passes * PASS:
                break
    return offered
