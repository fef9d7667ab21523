"""What each sentence of a hint promises."""

import math
from itertools import pairwise

from app.messages import sentences
from app.rules.cards import rank_name
from app.rules.games.poker import hand_name
from app.rules.moves import Pair, Turn
from app.solver.outcome import Verdict
from app.solver.search import solve
from tests.support import theme_claims
from tests.support.claims import Said, check_sentences, claim, face_down, moved, place_of

LONGEST_REASON = 60


def check_hint(game, position, hint, sees_all=False):
    """`position` is the real one. Gives the templates that it met."""
    assert hint.reason.count(".") == 1
    assert len(hint.reason) <= LONGEST_REASON, hint.reason
    line, after = [], position
    for move in (hint.move, *hint.plan):
        line.append(move)
        after = game.play(after, move)
        if not sees_all and after.unseen_count() < position.unseen_count():
            break
    said = Said(game, position, tuple(line), sees_all=sees_all)
    return check_sentences(said, sentences(hint.reason, hint.why), hint.cards)


def first(said):
    return said.shift(said.line[0])


def row(said):
    return said.after.piles[first(said).target].cards


def clears(said, move, position=None):
    return bool(moved(move)) and said.shift(move, position).target[0] in "fwx"


def is_played_later(said, card):
    return any(card in moved(move) for move in said.line[1:])


def verdict(said, move):
    return solve(said.game, said.game.play(said.position, move), math.inf, 100_000).verdict


@claim("Wins the game.")
def wins(said):
    return said.game.is_won(said.after)


@claim("This way wins in {count} moves.")
def wins_in(said, count):
    return said.game.is_won(said.positions[count])


@claim("Uncovers a face-down card.", "Turns up the next reserve card.")
def turns_up(said):
    return face_down(said.after) < face_down(said.position)


@claim("This way turns up a card in {count} moves.")
def turns_up_in(said, count):
    return face_down(said.positions[count]) < face_down(said.positions[count - 1])


@claim("Completes a suit.", "This way completes a suit in {count} moves.")
def completes_a_suit(said, count=1):
    before, after = map(said.game.home_count, said.positions[count - 1 : count + 1])
    return after >= before + 13


@claim(
    "Clears {card}.",
    "This way clears {card} in {count} moves.",
    "This way sends up {card} in {count} moves.",
)
def clears_in(said, card, count=1):
    position, move = said.steps[count - 1]
    return card in moved(move) and clears(said, move, position)


@claim("Builds up a foundation.")
def builds_up(said):
    return said.game.home_count(said.after) > said.game.home_count(said.position)


@claim("Makes {rank} the base rank.")
def sets_base(said, rank):
    return not said.position.base and rank_name(said.after.base) == rank


@claim("Empties a column.", "Empties a fan.")
def empties(said):
    columns = said.game.table.tableau.names
    return sum(not said.after.size(n) for n in columns) > sum(
        not said.position.size(n) for n in columns
    )


@claim("Uncovers {card}.")
def uncovers(said, card):
    if said.game.table.overlaps:
        return said.can_lift(card, said.after) and not said.can_lift(card, said.position)
    return said.after.top(first(said).source) == card


@claim("Frees {card}.")
def frees(said, card):
    is_freed = said.can_lift(card, said.after) and not said.can_lift(card, said.position)
    return is_freed and is_played_later(said, card)


@claim("Lets {card} follow.")
def lets_follow(said, card):
    return said.line[0].target == "w" and said.line[1] == (card, "w")


@claim("Makes a place for {card}.")
def makes_a_place(said, card):
    def takes(position, name):
        return card.face in said.game.targets[name].wants(position, name)

    places = [said.shift(m, p).target for p, m in said.steps[1:] if card in moved(m)]
    return any(takes(said.after, name) and not takes(said.position, name) for name in places)


@claim("Digs towards {card}.")
def digs(said, card):
    return place_of(said.after, card)[0] == first(said).source and is_played_later(said, card)


@claim("Joins {card} to its own suit.")
def joins(said, card):
    return said.line[0].card == card and said.position.top(first(said).target).suit == card.suit


@claim("Fills a space, as the deal needs a card in every column.")
def fills_a_space(said):
    is_held_up = said.position.size("s") and Turn.DRAW not in said.game.legal_moves(said.position)
    return is_held_up and not said.position.size(first(said).target)


@claim("Takes away a pair that makes 13.")
def pairs(said):
    return isinstance(said.line[0], Pair)


@claim("Moves {card} to another column.", "Moves {card} to another fan.")
def changes_column(said, card):
    return said.line[0].card == card and first(said).source[0] == first(said).target[0] == "t"


for letter, sentence in {
    "w": "Brings a waste card into play.",
    "s": "Brings a stock card into play.",
    "r": "Brings a reserve card into play.",
    "f": "Takes a card back from its foundation.",
    "c": "Takes a card out of its cell.",
}.items():
    claim(sentence)(lambda said, letter=letter: first(said).source[0] == letter)


@claim("Moves a card before the next redeal.")
def before_redeal(said):
    return moved(said.line[0]) and Turn.REDEAL in said.line


@claim("Redeal, to lay the cards out anew.", "Turn the waste over for another pass.")
def redeals(said):
    return said.line[0] is Turn.REDEAL


def in_order(position):
    """The cards of Gaps that rise in suit from a Two at the start of their row."""
    for start in (1, 14, 27, 40):
        cards = [position.top(f"t{start + at}") for at in range(12)]
        for rank, card in enumerate(cards, start=2):
            if not card or (card.rank, card.suit) != (rank, cards[0].suit):
                break
            yield card


@claim("Puts {card} in order.", "This way puts {card} in order in {count} moves.")
def puts_in_order(said, card, count=1):
    before, after = (set(in_order(one)) for one in said.positions[count - 1 : count + 1])
    return card in moved(said.line[count - 1]) and card in after and len(after) > len(before)


@claim("Puts {card} next to {host}.")
def puts_next_to(said, card, host):
    here, there = (int(place_of(said.after, one)[0][1:]) for one in (card, host))
    return said.line[0].card == card and here == there + 1


@claim("Moves {card} to another row.")
def changes_row(said, card):
    before, after = (int(place_of(p, card)[0][1:]) - 1 for p in (said.position, said.after))
    return before // 13 != after // 13


@claim("Redeal: the cards that are in order stay.")
def keeps_order(said):
    return redeals(said) and {*in_order(said.position)} <= {*in_order(said.after)}


@claim("Kings go up last, so they get a column of their own.")
def parks_a_king(said):
    return {card.rank for card in row(said)} == {13}


@claim("Covers no other card.")
def covers_nothing(said):
    return len(row(said)) == 1


@claim("{card} can follow it onto a foundation.")
def follows_up(said, card):
    under, top = row(said)[-2:]
    orders = theme_claims.still_to_count(said.position)
    return card == under and any((top.rank, card.rank) in pairwise(ranks) for ranks in orders)


@claim("A foundation needs it sooner than {card}.")
def needed_sooner(said, card):
    under, top = row(said)[-2:]
    return card == under and theme_claims.is_sooner(said.position, top, card)


@claim("Deal new cards.", "Draw from the stock.")
def draws(said):
    return said.line[0] is Turn.DRAW


@claim("No card can move, so draw.", "No card can move, so deal.")
def must_draw(said):
    return said.game.legal_moves(said.position) == [Turn.DRAW]


@claim("No card can go up yet, so draw.")
def nothing_goes_up(said):
    return draws(said) and not any(clears(said, m) for m in said.game.legal_moves(said.position))


@claim("No move turns up a card, so deal.", "No move turns up a card or sends one up, so draw.")
def nothing_gains(said):
    return draws(said) and not any(
        clears(said, move)
        or face_down(said.game.play(said.position, move)) < face_down(said.position)
        for move in said.game.legal_moves(said.position)
        if moved(move)
    )


@claim("Draw to reach {card}.", "Turn the waste over to reach {card}.")
def reaches(said, card):
    is_in_hand = place_of(said.position, card)[0] in "sw" and not said.can_lift(card, said.position)
    return is_in_hand and card in next(filter(None, map(moved, said.line)))


@claim("Draw first, to see more of the stock.")
def looks(said):
    return draws(said) and said.after.unseen_count() < said.position.unseen_count()


@claim("Draw, and leave {card} for now.")
def leaves(said, card):
    return draws(said) and said.moves_of(card)


@claim("Why not {move}?")
def is_another_move(said, move):
    return move != said.line[0]


@claim("You can still play {move} afterwards.")
def still_plays(said, move):
    return move in said.game.legal_moves(said.after)


@claim("Playing {move} loses the game.")
def loses(said, move):
    return verdict(said, move) is Verdict.UNWINNABLE


@claim("Playing {move} can win too.")
def wins_too(said, move):
    return verdict(said, move) is Verdict.WINNABLE


@claim("Completes a hand: {hand}.")
def completes_a_hand(said, hand):
    return len(row(said)) == 5 and hand_name(row(said)) == hand


@claim("Starts a new hand.")
def starts_a_hand(said):
    return len(row(said)) == 1


for alike, sentence in enumerate(("a pair", "three of a kind", "four of a kind"), start=2):
    claim(f"Makes {sentence}.")(
        lambda said, alike=alike: [c.rank for c in row(said)].count(row(said)[-1].rank) == alike
    )


@claim("Builds towards a flush.")
def towards_a_flush(said):
    return len({card.suit for card in row(said)}) == 1


@claim("Builds towards a straight.")
def towards_a_straight(said):
    ranks = [card.rank for card in row(said)]
    straights = ({(low + i - 1) % 13 + 1 for i in range(5)} for low in range(1, 11))
    return len(set(ranks)) == len(ranks) and any(set(ranks) <= one for one in straights)


@claim("Does least harm here.")
def makes_nothing(said):
    if not said.game.table.hands:
        return not needed_sooner(said, row(said)[-2])
    if len(row(said)) == 5:
        return hand_name(row(said)) == "Nothing"
    return not (towards_a_flush(said) or towards_a_straight(said))
