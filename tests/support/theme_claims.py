"""What each sentence of a theme promises."""

from itertools import permutations, zip_longest

from app.rules.errors import IllegalMove
from app.rules.moves import Turn
from tests.support.claims import Said, check_sentences, claim, face_down, moved, place_of


def check_theme(game, position, move, better, found, sees_all=False):
    """`found` has the text and cards that were said of `move`. Gives the templates that it met."""
    said = Said(game, position, tuple(better), move, sees_all)
    return check_sentences(said, found.text, found.cards)


def goes_to(said, card, letter):
    return moved(said.worse) == (card,) and said.shift(said.worse).target[0] == letter


def steps_of(said, card):
    return [(position, move) for position, move in said.steps if card in moved(move)]


def host_of(said, move, position):
    return position.top(move.target) if move.target[0] == "t" else None


def needs_host(said, guest, host):
    """Whether the line builds the guest on the host, at a time when no other card takes it."""
    return any(
        host_of(said, move, position) == host
        and {host_of(said, other, position) for other in said.moves_of(guest, position)}
        <= {host, None}
        for position, move in steps_of(said, guest)
    )


def spoils_line(said):
    """Whether the line cannot be played after the worse move."""
    position = said.after_worse
    try:
        for move in said.line:
            position = said.game.play(position, move)
    except IllegalMove:
        return True
    return False


def needs_room(said, needy, letter):
    return spoils_line(said) and any(
        said.shift(move, position).cards > 1
        or (move.target[0] == letter and not position.size(move.target))
        for position, move in steps_of(said, needy)
    )


def turns_up(said, move):
    return face_down(said.game.play(said.position, move)) < face_down(said.position)


@claim("{card} goes up too early: {guest} needs it to lie on.")
def goes_up_early(said, card, guest):
    return goes_to(said, card, "f") and needs_host(said, guest, card)


@claim("{card} goes up too early: it covers {needed}, which has to come back down.")
def covers_on_foundation(said, card, needed):
    comes_down = any(said.shift(m, p).source[0] == "f" for p, m in steps_of(said, needed))
    is_under = (
        needed.suit == card.suit
        and needed in said.after_worse.piles[said.shift(said.worse).target].cards
    )
    return goes_to(said, card, "f") and comes_down and is_under


@claim("{card} takes the place on {host} that {guest} needs.")
def takes_place(said, card, host, guest):
    is_on_host = goes_to(said, card, "t") and host_of(said, said.worse, said.position) == host
    return is_on_host and guest != card and needs_host(said, guest, host) and spoils_line(said)


@claim("{card} leaves for a cell, when {guest} needs it to lie on.")
def host_leaves(said, card, guest):
    return goes_to(said, card, "c") and needs_host(said, guest, card)


@claim("{card} blocks {needed}, which should move first.")
def blocks(said, card, needed):
    (pile, high), (same, low) = (place_of(said.after_worse, one) for one in (card, needed))
    is_over = goes_to(said, card, "t") and pile == same and low < high
    return is_over and steps_of(said, needed) and spoils_line(said)


@claim("{card} ties up a free cell that is needed to move {needy}.")
def ties_up_cell(said, card, needy):
    return goes_to(said, card, "c") and needs_room(said, needy, "c")


@claim("{card} fills the last free cell, which is needed to move {needy}.")
def fills_last_cell(said, card, needy):
    cells = [pile.cards for name, pile in said.after_worse.piles.items() if name[0] == "c"]
    return all(cells) and ties_up_cell(said, card, needy)


@claim(
    "{card} fills an empty column that is needed to move {needy}.",
    "{card} fills an empty fan that is needed to move {needy}.",
)
def fills_space(said, card, needy):
    is_filled = goes_to(said, card, "t") and not said.position.size(said.worse.target)
    return is_filled and needs_room(said, needy, "t")


@claim("{card} uses up an empty column, and turns up no card.")
def idles_in_space(said, card):
    columns = said.game.table.tableau.names
    before, after = (sum(not p.size(n) for n in columns) for p in (said.position, said.after_worse))
    return goes_to(said, card, "t") and after < before and not turns_up(said, said.worse)


@claim("{card} leaves {under}, which breaks a run of one suit.")
def breaks_run(said, card, under):
    is_left = said.after_worse.top(said.shift(said.worse).source) == under
    return (
        is_left
        and said.worse.card == card
        and (under.suit, under.rank) == (card.suit, card.rank + 1)
    )


@claim("{card} goes on another suit, when it can join {host}.")
def leaves_suit(said, card, host):
    is_off = goes_to(said, card, "t") and said.position.top(said.worse.target).suit != card.suit
    joins = any(host_of(said, move, position) == host for position, move in steps_of(said, card))
    return is_off and joins and host.suit == card.suit


@claim("Playing {other} turns up a card, and playing {card} does not.")
def turns_up_nothing(said, other, card):
    are_moved = other in moved(said.line[0]) and card in moved(said.worse)
    return are_moved and turns_up(said, said.line[0]) and not turns_up(said, said.worse)


@claim(
    "The deal comes too soon: first play {move}.",
    "The redeal comes too soon: first play {move}.",
    "Turning the stock passes up a move: {move}.",
)
def passes_up(said, move):
    return isinstance(said.worse, Turn) and said.game.play(said.position, move) == said.after


@claim("Turning the stock passes up {card}, which plays if you start with {move}.")
def passes_up_card(said, card, move):
    plays = any(position.top("w") == card for position, _ in steps_of(said, card))
    return passes_up(said, move) and said.position.top("w") == card and plays


@claim("Taking {card} changes which cards the draws bring up, and {needed} is missed.")
def shifts_draws(said, card, needed):
    is_drawn = any(position.top("w") == needed for position, _ in steps_of(said, needed))
    is_taken = said.position.top("w") == card == said.worse.card
    return is_taken and said.game.stock.cards > 1 and is_drawn and spoils_line(said)


@claim("{card} can wait: it turns up no card yet, and it comes round again.")
def can_wait(said, card):
    return not turns_up(said, said.worse) and comes_round(said, card)


@claim("{card} can wait until more of the stock is seen: a draw leaves that move open.")
def stays_open(said, card):
    looks = said.line[0] is Turn.DRAW and said.after.unseen_count() < said.position.unseen_count()
    return looks and said.worse.card == card and said.worse in said.game.legal_moves(said.after)


@claim("{card} can wait, as it comes round again.")
def comes_round(said, card):
    position, tops = said.after, []
    for _ in range(2 * position.size("s", "w") + 2):
        position = said.game.play(position, Turn.DRAW if position.size("s") else Turn.REDEAL)
        tops.append(position.top("w"))
    return said.moves_of(card) and card in tops


@claim(
    "{other} starts a streak of {more} cards, and {card} one of only {fewer}.",
    "{other} starts a streak of {more} cards, while nothing in sight follows {card}.",
)
def shorter_streak(said, other, more, card, fewer=1):
    def longest(position, card):
        after = said.game.play(position, said.moves_of(card, position)[0])
        onward = (one for move in said.game.legal_moves(after) for one in moved(move))
        known = (one for one in onward if said.sees_all or said.position.find_face_up(one))
        return 1 + max((longest(after, one) for one in known), default=0)

    return longest(said.position, other) == more > fewer == longest(said.position, card)


def still_to_count(position):
    """The ranks that each foundation of Calculation lacks."""
    return [
        [(step * nth - 1) % 13 + 1 for nth in range(position.size(f"f{step}") + 1, 14)]
        for step in (1, 2, 3, 4)
    ]


def is_sooner(position, card, other):
    ranks = list(zip_longest(*still_to_count(position)))
    first, second = (
        next(n for n, turn in enumerate(ranks) if c.rank in turn) for c in (card, other)
    )
    return first < second


@claim("{card} blocks {needed}, which a foundation needs sooner.")
def covers_sooner(said, card, needed):
    is_over = goes_to(said, card, "t") and needed in said.position.piles[said.worse.target].cards
    return is_over and is_sooner(said.position, needed, card)


@claim("Playing {move} makes a dead place: nothing follows a King.")
def makes_dead_place(said, move):
    def dead(position):
        gaps = (n for n in range(2, 53) if n % 13 > 1 and not position.size(f"t{n}"))
        return sum(card.rank == 13 for n in gaps for card in position.piles[f"t{n - 1}"].cards)

    is_spared = dead(said.after) <= dead(said.position) or not moved(said.line[0])
    return move == said.worse and dead(said.after_worse) > dead(said.position) and is_spared


def lies_over(said, upper, lower):
    """In the pyramid, whose places are numbered row by row."""
    places = [(row, index) for row in range(7) for index in range(row + 1)]
    names = [place_of(said.position, card)[0] for card in (upper, lower)]
    if not all(name[0] == "t" for name in names):
        return False
    (row, index), (low_row, low_index) = (places[int(name[1:]) - 1] for name in names)
    return row > low_row and 0 <= index - low_index <= row - low_row


def left_of_rank(said, rank):
    piles = said.after_worse.piles
    return [c for name, pile in piles.items() if name != "x" for c in pile.cards if c.rank == rank]


def in_pyramid(said, card):
    return place_of(said.position, card)[0][0] == "t"


@claim("Pairing {high} with {low} strands {card}: its partners all lie over or under it.")
def strands(said, high, low, card):
    partners = left_of_rank(said, 13 - card.rank)
    are_tied = all(lies_over(said, card, one) or lies_over(said, one, card) for one in partners)
    return said.worse == (high, low) and card.rank in (high.rank, low.rank) and are_tied


@claim("Pairing {high} with {low} leaves the rest of those ranks blocking each other.")
def deadlock(said, high, low):
    def works(pairs):
        return not any(
            lies_over(said, later, card)
            for turn, pair in enumerate(pairs)
            for card in pair
            for others in pairs[turn:]
            for later in others
        )

    highs, lows = (list(permutations(left_of_rank(said, card.rank))) for card in (high, low))
    orders = (list(zip(one, other, strict=True)) for one in highs for other in lows)
    return said.worse == (high, low) and not any(map(works, orders))


@claim("{card} is spent on {taken}, and is better kept for {partner}.")
def is_kept_for(said, card, taken, partner):
    is_paired = any({*move} == {card, partner} for _, move in steps_of(said, card))
    return {*said.worse} == {card, taken} and partner != taken and is_paired


@claim("{high} and {low} take nothing from the pyramid, where {card} needs a partner.")
def pairs_outside(said, high, low, card):
    is_waiting = in_pyramid(said, card) and card.rank in (high.rank, low.rank)
    is_outside = not (in_pyramid(said, high) or in_pyramid(said, low))
    return said.worse == (high, low) and is_outside and is_waiting


@claim("{card} is spent on {taken}, which has a partner in the pyramid, {partner}.")
def has_partner(said, card, taken, partner):
    can_meet = not (lies_over(said, taken, partner) or lies_over(said, partner, taken))
    is_partner = in_pyramid(said, partner) and partner.rank + taken.rank == 13
    return {*said.worse} == {card, taken} and not in_pyramid(said, card) and is_partner and can_meet
